package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Datasource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a {@code datasource} document. No fault quotes a value, since any of them may be a misplaced password. */
final class DatasourceReader {
    private static final List<String> KEYS = List.of("id", "description", "url", "user", "password_env");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private DatasourceReader() {}

    static Datasource read(Value document) {
        Fields fields = document.fields(KEYS);
        fields.description();
        Value url = fields.required("url");
        String address = url.text().value();
        if (!address.isEmpty() && !address.startsWith("jdbc:")) {
            url.reject("needs a JDBC URL for \"url\"", "For PostgreSQL, write jdbc:postgresql://HOST:PORT/DATABASE.");
        }
        Optional<Value> variable = fields.optional("password_env");
        variable.filter(name -> !VARIABLE.matcher(name.text().value()).matches())
                .ifPresent(name -> name.reject(
                        "needs the name of an environment variable for \"password_env\"",
                        "Write the bare name, as in WAREHOUSE_PASSWORD."));
        return new Datasource(
                fields.required("id").text(),
                address,
                fields.optional("user").map(user -> user.text().value()).orElse(null),
                variable.map(name -> name.text().value()).orElse(null));
    }
}
