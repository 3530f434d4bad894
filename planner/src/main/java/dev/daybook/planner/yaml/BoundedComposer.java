package dev.daybook.planner.yaml;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.comments.CommentLine;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Composes a file's documents, and stops at nesting or aliases that would exhaust the stack or the memory. */
final class BoundedComposer extends Composer {
    /** Set on a scalar that began with {@code !}, which YAML takes for a tag and drops from the value. */
    static final String TAGGED = "tagged";

    private static final int MAX_DEPTH = 100;
    private static final int MAX_BUFFER = 1 << 20;
    /** With its positions a node takes some 400 bytes, and what is read from it as much again. */
    private static final long MAX_NODES = Runtime.getRuntime().maxMemory() / 1024;

    private final String file;
    private final IdentityHashMap<Node, Long> expandedSizes = new IdentityHashMap<>();
    private long expandedTotal;
    private int depth;
    private long nodes;

    private BoundedComposer(String file, String text, LoadSettings settings) {
        super(settings, new ParserImpl(settings, new StreamReader(settings, text)));
        this.file = file;
    }

    static BoundedComposer of(String file, String text) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(Integer.MAX_VALUE)
                // A long scalar is copied whole at each refill of the buffer.
                .setBufferSize(Math.min(text.length() + 2, MAX_BUFFER))
                // Aliases are bounded by what they expand to, not by their number.
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                // An unquoted {{EMEA}} is a mapping with such a key, and gets a better message later.
                .setAllowNonScalarKeys(true)
                .build();
        return new BoundedComposer(file, text, settings);
    }

    @Override
    public Node next() {
        Node document = super.next();
        expandedTotal += expandedSize(document);
        requireSize(expandedTotal, document);
        return document;
    }

    @Override
    protected Node composeScalarNode(Optional<Anchor> anchor, List<CommentLine> comments) {
        Optional<String> tag = ((ScalarEvent) parser.peekEvent()).getTag();
        Node scalar = counted(super.composeScalarNode(anchor, comments));
        tag.filter(name -> name.startsWith("!")).ifPresent(name -> scalar.setProperty(TAGGED, name));
        return scalar;
    }

    @Override
    protected SequenceNode composeSequenceNode(Optional<Anchor> anchor) {
        return nested(() -> super.composeSequenceNode(anchor));
    }

    @Override
    protected Node composeMappingNode(Optional<Anchor> anchor) {
        return nested(() -> super.composeMappingNode(anchor));
    }

    /** Called for each mapping that {@code <<} merges, before its entries are copied. */
    @Override
    protected MappingNode asMappingNode(Node node) {
        expandedTotal += expandedSize(node);
        requireSize(expandedTotal, node);
        return super.asMappingNode(node);
    }

    private <N extends Node> N nested(Supplier<N> composing) {
        if (++depth > MAX_DEPTH) {
            Location location = SyntaxFaults.locationOf(file, parser.peekEvent().getStartMark());
            throw Fault.at(location, ErrorCode.LIMIT_EXCEEDED, "the YAML is nested more than " + MAX_DEPTH + " deep")
                    .toException();
        }
        N node = counted(composing.get());
        depth--;
        requireSize(expandedSize(node), node);
        return node;
    }

    private <N extends Node> N counted(N node) {
        if (++nodes > MAX_NODES) {
            throw fault(node, ErrorCode.LIMIT_EXCEEDED, "the file has more values than would fit in memory");
        }
        return node;
    }

    /** Remembered for each collection as it is composed, so that this never recurses far. */
    private long expandedSize(Node node) {
        if (node instanceof ScalarNode scalar) {
            return Math.max(1, scalar.getValue().length());
        }
        if (node.isRecursive()) {
            throw fault(node, ErrorCode.INVALID_DEFINITION, "an anchor contains an alias of itself");
        }
        Long size = expandedSizes.get(node);
        if (size == null) {
            Stream<Node> children = node instanceof MappingNode mapping
                    ? mapping.getValue().stream().flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
                    : ((SequenceNode) node).getValue().stream();
            size = 1 + children.mapToLong(this::expandedSize).sum();
            expandedSizes.put(node, size);
        }
        return size;
    }

    private void requireSize(long size, Node node) {
        if (size > YamlFile.MAX_BYTES) {
            throw fault(node, ErrorCode.LIMIT_EXCEEDED, "the file's aliases expand to more than 16 MB");
        }
    }

    private DaybookException fault(Node node, ErrorCode code, String message) {
        return Fault.at(SyntaxFaults.locationOf(file, node.getStartMark()), code, message)
                .toException();
    }
}
