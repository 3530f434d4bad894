package dev.daybook.planner.export;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers a script's steps, and names their views and columns. */
final class ScriptWriter {
    /** Targets expand a view wherever it is read, so a chain of aggregates would double their work at each link. */
    private static final int HEAVIEST_VIEW = 48;

    private static final Pattern COLUMN = Pattern.compile("[a-z][a-z0-9_]*_\\d+");

    private final SqlTarget target;
    private final List<Script.Step> steps = new ArrayList<>();
    private int names;
    private int tree = -1;
    private Tree.Span span = new Tree.Span(0, 0);

    ScriptWriter(SqlTarget target) {
        this.target = target;
    }

    SqlTarget target() {
        return target;
    }

    void startTree(Tree.Span operations) {
        tree++;
        span = operations;
    }

    int tree() {
        return tree;
    }

    void add(Script.Step step) {
        steps.add(step);
    }

    Script finish() {
        return new Script(target, List.copyOf(steps));
    }

    /** A name that needs no quotes and is used nowhere else, and that recalls the hint. */
    String freshName(String hint) {
        String plain = Column.key(hint).replaceAll("[^a-z0-9]+", "_").replaceAll("^[^a-z]+|_$", "");
        names++;
        return (plain.isEmpty() ? "value" : plain) + "_" + names;
    }

    Term freshColumn(String hint, ColumnType type) {
        return new Term(freshName(hint), type);
    }

    /** A fault whose message has only its subject. Calls that cannot fail have no site, and blame their tree. */
    Fault begin(@Nullable Site site, ErrorCode code) {
        return site != null
                ? site.fault(code, "")
                : new Fault(code, null, span.first(), "an expression in " + span + " ", List.of(), "");
    }

    DaybookException refusal(@Nullable Site site, String what) {
        return target.cannot(what, code -> begin(site, code));
    }

    /** Names a query over inputs of the given weight. */
    Relation view(String hint, String query, List<Term> columns, List<Relation.Key> order, int branches, int weight) {
        String name = freshName(hint);
        boolean kept = weight >= HEAVIEST_VIEW;
        steps.add(new Script.View(tree, name, query, kept));
        return new Relation(name, columns, order, branches, kept ? 1 : weight + 1);
    }

    /** The same rows in the same order with these columns, after a check that none of them fails. */
    Relation project(String hint, Select select, List<Term> values, List<String> hints) {
        check(select, values);
        return view(hint, select, values, hints, "");
    }

    /** The same with some more columns. */
    Relation extend(String hint, Select select, List<Term> values) {
        List<Term> all = Relation.both(select.input().columns(), values);
        return project(hint, select, all, Collections.nCopies(all.size(), hint));
    }

    Relation filter(Select select, Term condition) {
        check(select, List.of(condition));
        List<Term> columns = select.input().columns();
        return view("filter", select, columns, Collections.nCopies(columns.size(), ""), "\nWHERE " + condition);
    }

    void check(Select select, List<Term> values) {
        String failure = select.earliest(values);
        if (failure != null) {
            steps.add(select.check(failure));
        }
    }

    private Relation view(String hint, Select select, List<Term> values, List<String> hints, String clauses) {
        Relation input = select.input();
        Set<String> items = new LinkedHashSet<>();
        List<Term> columns = new ArrayList<>();
        for (Term value : values) {
            boolean passes = COLUMN.matcher(value.value()).matches();
            Term column = passes ? value.failing(null) : freshColumn(hints.get(columns.size()), value.type());
            items.add(passes ? value.value() : value + " AS " + column);
            columns.add(column);
        }
        input.orderColumns().forEach(key -> items.add(key.value()));
        return view(
                hint,
                select.query(List.copyOf(items), clauses),
                columns,
                input.order(),
                input.branches(),
                input.weight());
    }
}
