package dev.daybook.trace;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Workings;
import dev.daybook.planner.lowering.Note;
import dev.daybook.planner.lowering.TraceLowering;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A row of a trace's query, which can be wound back operation by operation. */
final class NotedRow {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
    private final Map<Note, @Nullable Object> notes = new LinkedHashMap<>();

    NotedRow(List<Column> columns, List<@Nullable Object> row, TraceLowering lowering) {
        for (int index = 0; index < columns.size(); index++) {
            String name = columns.get(index).name();
            Object value = row.get(index);
            lowering.noteIn(name).ifPresentOrElse(note -> notes.put(note, value), () -> values.put(name, value));
        }
    }

    /** The current values, among them any system columns that an operation has noted. */
    Map<String, @Nullable Object> values() {
        return values;
    }

    /** The current business values that are not NULL. */
    Map<String, Object> present() {
        Map<String, Object> present = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (value != null && SystemColumn.named(name).isEmpty()) {
                present.put(name, value);
            }
        });
        return present;
    }

    OptionalInt deletedBy() {
        return Boolean.TRUE.equals(values.get(SystemColumn.DELETED.columnName()))
                ? OptionalInt.of(
                        ((Long) requireNonNull(values.get(SystemColumn.OPERATION_SEQ.columnName()))).intValue())
                : OptionalInt.empty();
    }

    boolean was(int operation, Note.Kind kind) {
        return Boolean.TRUE.equals(note(operation, kind, ""));
    }

    @Nullable
    Object note(int operation, Note.Kind kind, String alias) {
        return notes.get(new Note(operation, kind, alias, ""));
    }

    /** The notes of one kind, by the names that they are about. */
    Map<String, @Nullable Object> notes(int operation, Note.Kind kind, String alias) {
        Map<String, @Nullable Object> found = new LinkedHashMap<>();
        notes.forEach((note, value) -> {
            if (note.operation() == operation
                    && note.kind() == kind
                    && note.alias().equals(alias)) {
                found.put(note.name(), value);
            }
        });
        return found;
    }

    /** Puts back the values that the row had before an operation, and returns those that the operation computed. */
    List<Event.Change> undo(Operation operation) {
        Map<String, @Nullable Object> old = notes(operation.header().number(), Note.Kind.OLD, "");
        List<Event.Change> changes = new ArrayList<>();
        Workings.of(operation)
                .forEach((key, text) -> values.forEach((name, value) -> {
                    if (Column.key(name).equals(key)) {
                        changes.add(new Event.Change(name, old.get(name), value, text));
                    }
                }));
        values.putAll(old);
        return changes;
    }
}
