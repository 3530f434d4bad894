package dev.daybook.planner.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharStreams;
import dev.daybook.planner.definition.Document;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * The documents of one file. Another tool's file has none, and no fault.
 *
 * @param documents those before the fault, if there is one
 */
record YamlFile(
        String name,
        List<String> lines,
        List<Node> documents,
        @Nullable Fault fault) {
    static final int MAX_BYTES = 16 << 20;

    static YamlFile read(Path path, String name) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        }
        if (bytes.length > MAX_BYTES) {
            Fault fault = Fault.at(new Location(name, 1), ErrorCode.LIMIT_EXCEEDED, "the file is larger than 16 MB");
            return broken(name, new String(bytes, UTF_8), List.of(), fault.withHint("Split it into several files."));
        }
        try {
            return parse(name, CharStreams.toString(new YamlUnicodeReader(new ByteArrayInputStream(bytes))));
        } catch (CharacterCodingException e) {
            String text = new String(bytes, UTF_8);
            Location location = SyntaxFaults.locationOf(name, text, Math.max(0, text.indexOf('\uFFFD')));
            Fault fault = Fault.at(location, ErrorCode.INVALID_DEFINITION, "the file is not UTF-8 text");
            return broken(name, text, List.of(), fault.withHint("Save it with the UTF-8 encoding."));
        }
    }

    static YamlFile parse(String name, String text) {
        List<Node> documents = new ArrayList<>();
        try {
            BoundedComposer.of(name, text).forEachRemaining(documents::add);
        } catch (YamlEngineException e) {
            return broken(name, text, documents, SyntaxFaults.describe(name, text, e));
        } catch (DaybookException e) {
            return broken(name, text, documents, e.faults().get(0));
        }
        // The text is searched too, since "dataset:{id: a}" parses, but as another key.
        boolean ours = documents.stream().anyMatch(YamlFile::isDefinition) || DocumentKind.appearsIn(text);
        return new YamlFile(name, text.lines().toList(), ours ? documents : List.of(), null);
    }

    private static YamlFile broken(String name, String text, List<Node> documents, Fault fault) {
        return DocumentKind.appearsIn(text)
                ? new YamlFile(name, text.lines().toList(), documents, fault)
                : new YamlFile(name, List.of(), List.of(), null);
    }

    private static boolean isDefinition(Node document) {
        return document instanceof MappingNode mapping
                && mapping.getValue().stream()
                        .anyMatch(entry -> entry.getKeyNode() instanceof ScalarNode key
                                && DocumentKind.meantBy(key.getValue()).isPresent());
    }

    /** The whole lines that a document takes up. */
    Document excerpt(Node document, String kind, String id) {
        int first = document.getStartMark().orElseThrow().getLine();
        Mark end = document.getEndMark().orElseThrow();
        List<String> own = lines.subList(first, Math.min(lines.size(), end.getLine() + (end.getColumn() > 0 ? 1 : 0)));
        return new Document(kind, id, new Location(name, first + 1), String.join("\n", own) + "\n");
    }
}
