package dev.daybook.source;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.DatabaseAdapter;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The file formats on the class path, by the endings of their files. */
public final class Formats {
    private static final Supplier<Map<String, DataLoader>> LOADERS =
            Suppliers.memoize(() -> byEnding(DataLoader.class, DataLoader::endings));
    private static final Supplier<Map<String, OutputWriter>> WRITERS =
            Suppliers.memoize(() -> byEnding(OutputWriter.class, OutputWriter::endings));

    private static final Supplier<DatabaseAdapter> DATABASES =
            Suppliers.memoize(() -> ServiceLoader.load(DatabaseAdapter.class, Formats.class.getClassLoader())
                    .findFirst()
                    .orElseThrow());

    private Formats() {}

    public static DatabaseAdapter databases() {
        return DATABASES.get();
    }

    public static DataLoader loader(String fileName) {
        return find(LOADERS.get(), fileName)
                .orElseThrow(
                        () -> Fault.of(ErrorCode.INVALID_DEFINITION, fileName + " is in no format that can be read")
                                .withHint("Move it away, or choose the files with a resolver. The endings are "
                                        + String.join(", ", LOADERS.get().keySet()) + ".")
                                .toException());
    }

    /** A dataset may mix formats, so each takes the options that it knows. One that no format knows is a fault. */
    static Map<String, String> optionsFor(DataLoader loader, Map<String, String> options, String fileName) {
        List<String> known = LOADERS.get().values().stream()
                .flatMap(any -> any.options().stream())
                .distinct()
                .toList();
        Options.checkKnown(options, known, fileName);
        return Maps.filterKeys(options, loader.options()::contains);
    }

    public static Optional<OutputWriter> writer(String fileName) {
        return find(WRITERS.get(), fileName);
    }

    public static Set<String> writableEndings() {
        return WRITERS.get().keySet();
    }

    private static <T> Optional<T> find(Map<String, T> formats, String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return formats.entrySet().stream()
                .filter(format -> name.endsWith(format.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static <T> Map<String, T> byEnding(Class<T> service, Function<T, List<String>> endings) {
        Map<String, T> formats = new TreeMap<>();
        for (T format : ServiceLoader.load(service, Formats.class.getClassLoader())) {
            endings.apply(format).forEach(ending -> formats.put(ending, format));
        }
        return formats;
    }
}
