package dev.daybook.draft;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.Heading;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.source.LooseFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns of some files, with types under which every row has been read. */
final class Survey {
    private final List<LooseFile> files;
    private final Map<String, String> options;

    /** By their headings, as loosely as a loader matches them. */
    private final Map<String, DraftColumn> columns = new LinkedHashMap<>();

    private final Set<String> remarks = new LinkedHashSet<>();

    private interface Step {
        void take(LooseFile file) throws IOException;
    }

    Survey(List<LooseFile> files, Map<String, String> options) {
        this.files = files;
        this.options = options;
        forEachFile(this::describe);
        if (columns.isEmpty()) {
            throw Fault.of(ErrorCode.BAD_DATA, files.get(0).name() + " has no column that can be read")
                    .toException();
        }
        forEachFile(this::read);
    }

    List<DraftColumn> columns() {
        return List.copyOf(columns.values());
    }

    boolean isInEveryFile(DraftColumn column) {
        return column.files() >= files.size();
    }

    List<String> remarks() {
        return List.copyOf(remarks);
    }

    private void forEachFile(Step step) {
        for (LooseFile file : files) {
            try {
                step.take(file);
            } catch (IOException e) {
                throw SystemFaults.reading(file.name(), e);
            }
        }
    }

    private void describe(LooseFile file) throws IOException {
        Set<String> own = new HashSet<>();
        for (Heading heading : file.describe(options)) {
            String header = heading.header();
            if (!own.add(key(header))) {
                throw Fault.of(ErrorCode.BAD_DATA, file.name() + " has more than one column named \"" + header + "\"")
                        .toException();
            } else if (ColumnType.NESTED.equals(heading.type())) {
                remarks.add("column \"" + header + "\" is nested, and is left out");
            } else if (SystemColumn.named(header)
                    .filter(system -> system != SystemColumn.PERIOD)
                    .isEmpty()) {
                column(header).foundAs(heading.type(), file.isSelfDescribing());
                if (!heading.remark().isEmpty()) {
                    remarks.add("column \"" + header + "\" " + heading.remark());
                }
            }
        }
        file.folderValues().forEach((key, value) -> {
            if (own.add(key(key))) {
                column(key).foundAs(ColumnType.STRING, true);
                column(key).observe(value);
            }
        });
    }

    private DraftColumn column(String header) {
        return columns.computeIfAbsent(key(header), key -> {
            String wanted = key.matches("_period(?:_from|_to)?") ? key : Naming.clean(header, "column");
            Set<String> taken = columns.values().stream().map(DraftColumn::name).collect(Collectors.toSet());
            String name = wanted;
            for (int copy = 2; taken.contains(name); copy++) {
                name = wanted + "_" + copy;
            }
            return new DraftColumn(name, header);
        });
    }

    static String key(String header) {
        return Column.key(header).replace(' ', '_');
    }

    /** A cell that can be read in two ways fails here, with the option that settles it. */
    private void read(LooseFile file) throws IOException {
        DataFile data = file.open(
                columns.values().stream()
                        .map(column -> new LoadRequest.Expected(
                                column.header(), column.type(), isInEveryFile(column) && !hasFolder(file, column)))
                        .toList(),
                options);
        int[] positions = IntStream.range(0, data.columns().size())
                .filter(position ->
                        columns.containsKey(key(data.columns().get(position).name())))
                .toArray();
        for (Split split : data.splits()) {
            try (SplitReader reader = split.open(positions)) {
                while (reader.next() > 0) {
                    for (int position : positions) {
                        read(reader, position, data.columns().get(position), file.isSelfDescribing());
                    }
                }
            }
        }
    }

    private void read(SplitReader reader, int position, Column stored, boolean typedByFile) throws IOException {
        DraftColumn column = column(stored.name());
        if (!typedByFile || column.isCurious(stored.type())) {
            Vector values = reader.read(position, null);
            for (int row = 0; row < values.size() && column.isCurious(stored.type()); row++) {
                column.observe(Boxing.get(values, stored.type(), row));
            }
        }
    }

    private static boolean hasFolder(LooseFile file, DraftColumn column) {
        return file.folderValues().keySet().stream().anyMatch(column.header()::equalsIgnoreCase);
    }
}
