package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * The faults of one definition or operation. Reading never stops at a fault: it notes it here and carries on with a
 * stand-in value, so the result of a {@linkplain #isSpoiled() spoiled} reading must not be run.
 */
final class Report {
    private final String file;
    private final int operation;
    private final String subject;
    private final List<Fault> faults;
    private boolean spoiled;

    Report(String file, String subject) {
        this(file, 0, subject, new ArrayList<>());
    }

    private Report(String file, int operation, String subject, List<Fault> faults) {
        this.file = file;
        this.operation = operation;
        this.subject = subject;
        this.faults = faults;
    }

    /** Adds to the same list of faults, but is spoiled on its own. */
    Report forOperation(Header header) {
        return new Report(file, header.number(), header.site().subject(), faults);
    }

    /** A report that nobody reads, for a look ahead at values that will be read properly later. */
    Report discarded() {
        return new Report(file, subject);
    }

    Location locationOf(Node node) {
        return SyntaxFaults.locationOf(file, node.getStartMark());
    }

    Site site(Text text) {
        return new Site(operation, subject, text);
    }

    /** A fault that leaves the meaning of the rest clear, such as an unknown key. */
    void note(Location location, String predicate, String hint) {
        faults.add(new Fault(
                ErrorCode.INVALID_DEFINITION, location, operation, subject + " " + predicate, List.of(), hint));
    }

    void reject(Location location, String predicate, String hint) {
        note(location, predicate, hint);
        spoil();
    }

    void reject(Text text, String predicate, String hint) {
        reject(site(text).fault(ErrorCode.INVALID_DEFINITION, predicate).withHint(hint));
    }

    void reject(Fault fault) {
        faults.add(fault);
        spoil();
    }

    /** Runs a check from outside this package, and keeps what it throws. */
    void check(Runnable check) {
        try {
            check.run();
        } catch (DaybookException e) {
            e.faults().forEach(this::reject);
        }
    }

    /** Rejects each name that repeats an earlier one, in any case. */
    void requireDistinct(Stream<Text> names, String verb) {
        Set<String> seen = new HashSet<>();
        names.filter(name -> !name.value().isEmpty()).forEachOrdered(name -> {
            if (!seen.add(Column.key(name.value()))) {
                reject(name, verb + " \"" + name + "\" twice", "");
            }
        });
    }

    void spoil() {
        spoiled = true;
    }

    boolean isSpoiled() {
        return spoiled;
    }

    List<Fault> faults() {
        return List.copyOf(faults);
    }
}
