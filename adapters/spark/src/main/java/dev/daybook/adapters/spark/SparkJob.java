package dev.daybook.adapters.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * The application that Spark's driver runs: statements in order, until one fails or returns a row. It is submitted as
 * this one class, so it may use only the JDK, and has no nested classes.
 */
public final class SparkJob {
    /** A file of properties, whose keys count from 0. */
    static final String STATEMENTS = "statements.properties";

    /** A file of properties, with the keys below. */
    static final String PROGRESS = "progress.properties";

    /** How many statements succeeded. */
    static final String DONE = "done";

    /** The text that the next statement returned. */
    static final String FOUND = "found";

    /** Why the next statement, or Spark itself, failed. */
    static final String ERROR = "error";

    private SparkJob() {}

    /** Takes the job's folder. */
    public static void main(String[] arguments) throws IOException {
        Thread watcher = new Thread(SparkJob::endWithParent);
        watcher.setDaemon(true);
        watcher.start();
        Path folder = Path.of(arguments[0]);
        Properties statements = load(folder.resolve(STATEMENTS));
        Properties progress = new Properties();
        try {
            Object builder = Class.forName("org.apache.spark.sql.SparkSession")
                    .getMethod("builder")
                    .invoke(null);
            Object session = call(builder, "getOrCreate");
            Method sql = session.getClass().getMethod("sql", String.class);
            for (int done = 0; done < statements.size(); done++) {
                String statement = statements.getProperty(String.valueOf(done));
                Object result = sql.invoke(session, statement);
                List<?> rows = statement.startsWith("SELECT") ? (List<?>) call(result, "collectAsList") : List.of();
                if (!rows.isEmpty()) {
                    progress.setProperty(FOUND, call(rows.get(0), "mkString").toString());
                    break;
                }
                progress.setProperty(DONE, String.valueOf(done + 1));
                store(progress, folder.resolve(PROGRESS));
            }
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException thrown ? thrown.getTargetException() : e;
            progress.setProperty(ERROR, cause.toString());
        }
        store(progress, folder.resolve(PROGRESS));
        System.exit(0);
    }

    /** Daybook holds our standard input open, so it ends if Daybook is killed. */
    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.exit(1);
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    static Properties load(Path file) throws IOException {
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                properties.load(in);
            }
        }
        return properties;
    }

    static void store(Properties properties, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
    }
}
