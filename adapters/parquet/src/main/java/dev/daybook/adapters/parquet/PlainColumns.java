package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.PlainFile;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells which of a file's columns other engines read as we do. */
final class PlainColumns {
    private static final Set<FileColumn.Meaning> PLAIN = EnumSet.of(
            FileColumn.Meaning.AS_STORED,
            FileColumn.Meaning.TEXT,
            FileColumn.Meaning.DECIMAL,
            FileColumn.Meaning.MICROS);

    private PlainColumns() {}

    static PlainFile of(Footer footer) {
        List<Column> columns = new ArrayList<>();
        Set<Integer> plain = new HashSet<>();
        for (FileColumn column : footer.columns()) {
            if (isPlain(column, footer)) {
                plain.add(columns.size());
            }
            columns.add(new Column(column.name(), column.type()));
        }
        return new PlainFile(footer.path(), footer.stamp(), columns, plain);
    }

    private static boolean isPlain(FileColumn column, Footer footer) {
        return PLAIN.contains(column.meaning())
                && switch (column.type().kind()) {
                    case TIME -> false;
                    case DATE, TIMESTAMP -> !hasSparksOldCalendar(footer);
                    case DOUBLE -> column.width() == Double.BYTES;
                    // We read a longer one for as long as its values fit.
                    case DECIMAL -> column.element().getPrecision() <= ColumnType.MAX_PRECISION;
                    default -> true;
                };
    }

    /** Spark moves the early dates of such a file as it reads them. */
    private static boolean hasSparksOldCalendar(Footer footer) {
        return footer.metadata().isSetKey_value_metadata()
                && footer.metadata().getKey_value_metadata().stream()
                        .anyMatch(entry -> entry.getKey().equals("org.apache.spark.legacyDateTime")
                                || (entry.getKey().equals("org.apache.spark.version")
                                        && String.valueOf(entry.getValue()).startsWith("2.")));
    }
}
