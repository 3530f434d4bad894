package dev.daybook.cli;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.base.Ascii;
import dev.daybook.planner.lineage.Role;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import dev.daybook.trace.Event;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;

/** Prints the records of the Java API as JSON, with names in snake case and exact numbers. */
final class RecordJson {
    private RecordJson() {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
    private interface Tagged {}

    static void print(PrintWriter out, Object record) throws IOException {
        SimpleModule values = new SimpleModule();
        for (Class<?> type : List.of(
                LocalDate.class,
                LocalTime.class,
                LocalDateTime.class,
                ByteString.class,
                ColumnType.class,
                Role.class)) {
            values.addSerializer(type, new JsonSerializer<Object>() {
                @Override
                public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
                        throws IOException {
                    json.writeString(Values.format(value));
                }
            });
        }
        for (Class<?> event : Event.class.getPermittedSubclasses()) {
            values.registerSubtypes(new NamedType(event, Ascii.toLowerCase(event.getSimpleName())));
        }
        out.println(JsonMapper.builder()
                .addModule(values)
                .addMixIn(Event.class, Tagged.class)
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                .build()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(record));
    }
}
