package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.daybook.planner.type.ColumnType.BOOLEAN;
import static dev.daybook.planner.type.ColumnType.STRING;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.jayway.jsonpath.PathNotFoundException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.runtime.JsonFunctions;
import org.apache.calcite.runtime.JsonFunctions.JsonPathContext;
import org.apache.calcite.runtime.JsonFunctions.JsonValueContext;
import org.jspecify.annotations.Nullable;

/** Calcite's JSON paths, on documents that are parsed here, because Calcite would read their decimals as doubles. */
final class JsonLibrary {
    /** Apart, so that Jackson loads only when JSON is read. */
    private static final class Documents {
        static final ObjectReader EXACT = new ObjectMapper()
                .readerFor(Object.class)
                .with(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private JsonLibrary() {}

    static List<LibraryFunction> functions() {
        return List.of(
                LibraryFunction.of("JSON_VALUE", STRING, Risk.SOME_VALUES, in -> scalar(find(in)), STRING, STRING),
                LibraryFunction.of("JSON_EXISTS", BOOLEAN, Risk.SOME_VALUES, in -> find(in) != null, STRING, STRING),
                test("IS JSON VALUE", value -> true),
                test("IS JSON OBJECT", Map.class::isInstance),
                test("IS JSON ARRAY", List.class::isInstance),
                test("IS JSON SCALAR", value -> !(value instanceof Map || value instanceof List)));
    }

    private static LibraryFunction test(String name, Predicate<@Nullable Object> shape) {
        LibraryFunction.Body body = in -> {
            try {
                return shape.test(Documents.EXACT.readValue(in.text(0)));
            } catch (JsonProcessingException e) {
                return false;
            }
        };
        return LibraryFunction.of(name, BOOLEAN, Risk.NONE, body, STRING);
    }

    private static @Nullable Object find(Arguments in) {
        try {
            Object document = Documents.EXACT.readValue(in.text(0));
            if (document == null) {
                return null;
            }
            JsonPathContext found =
                    JsonFunctions.jsonApiCommonSyntax(JsonValueContext.withJavaObj(document), in.text(1));
            checkArgument(found.exc == null || found.exc instanceof PathNotFoundException, "that is not a JSON path");
            return found.obj;
        } catch (JsonProcessingException e) {
            throw new ValueException(ErrorCode.BAD_DATA, "cannot read " + Values.quote(in.text(0)) + " as JSON");
        }
    }

    private static @Nullable String scalar(@Nullable Object value) {
        return (value == null || value instanceof Map || value instanceof List) ? null : value.toString();
    }
}
