package dev.daybook.explain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.List;

/** A Mermaid flowchart. Ids are made up here, and labels are escaped, so no name can become a part of the syntax. */
public final class Flowchart {
    private static final CharMatcher PLAIN =
            CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.anyOf(" .,_-()/=+"));

    private final StringBuilder text;
    private final StringBuilder arrows = new StringBuilder();
    private int ids;

    /** The direction is Mermaid's, as in {@code LR}. */
    public Flowchart(String direction) {
        text = new StringBuilder("flowchart " + direction + "\n");
    }

    /** Draws a frame around the boxes that {@code content} adds. */
    public void frame(String title, Runnable content) {
        text.append("  subgraph n" + ids++ + "[\"" + escape(title) + "\"]\n");
        content.run();
        text.append("  end\n");
    }

    /** Returns the box's id. */
    public String box(List<String> lines) {
        String id = "n" + ids++;
        text.append("    " + id + "[\"" + lines.stream().map(Flowchart::escape).collect(joining("<br>")) + "\"]\n");
        return id;
    }

    /** The label may be empty. */
    public void arrow(String from, String to, boolean solid, String label) {
        arrows.append("  " + from + (solid ? " -->" : " -.->") + (label.isEmpty() ? "" : "|\"" + escape(label) + "\"|")
                + " " + to + "\n");
    }

    private static String escape(String label) {
        return label.codePoints()
                .mapToObj(point ->
                        PLAIN.matchesAllOf(Character.toString(point)) ? Character.toString(point) : "#" + point + ";")
                .collect(joining());
    }

    @Override
    public String toString() {
        return text.toString() + arrows;
    }
}
