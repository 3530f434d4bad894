package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.Registration;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.Column;
import dev.daybook.source.Formats;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The registered half of an output: its Parquet file, and the version made of it. */
final class SliceSink {
    private static final String PARQUET = ".parquet";

    private final Site site;
    private final Registration planned;
    private final Registrar registrar;
    private final OwnedCopy copy;

    SliceSink(Output output, Registration planned, Registrar registrar) {
        this.site = output.header().site(requireNonNull(output.registerAs()));
        this.planned = planned;
        this.registrar = registrar;
        this.copy = new OwnedCopy(
                registrar.fileOf(planned).orElse(null), planned.slice().file());
    }

    static OutputWriter writer() {
        return Formats.writer(PARQUET).orElseThrow();
    }

    OwnedCopy copy() {
        return copy;
    }

    /** Encodes the rows for the slice alone, where no destination does so as Parquet. */
    FileSink encoder(List<Column> columns, Map<String, String> options) {
        String name = planned.slice().file();
        return new FileSink(new Destination(site, name, Path.of(name), writer(), options), columns, true, copy);
    }

    String name() {
        return planned.name();
    }

    Optional<DatasetVersion> register(long rows) {
        try {
            return registrar.register(
                    new Registration(
                            planned.name(), planned.project(), planned.slice().withRows(rows)),
                    copy);
        } catch (DaybookException e) {
            throw site.adopt(e);
        }
    }
}
