package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A value that an operation has for a column.
 *
 * @param name the column, as the user wrote it
 * @param site the text that gives the value
 * @param value null for a bare NULL
 * @param statedType the type that the user gave the column
 * @param stored whether the value comes straight from a dataset, and so may not be rounded
 */
record Supplied(
        Text name,
        Site site,
        @Nullable RexNode value,
        @Nullable ColumnType statedType,
        boolean stored) {
    /** Empty, after noting the faults, if {@code translation} fails. */
    static Optional<Supplied> of(
            Session session, Header header, Assignment assignment, Function<Site, Optional<RexNode>> translation) {
        Site site = header.site(assignment.expression());
        Optional<Supplied> supplied = session.checks()
                .attempt(() -> new Supplied(
                        assignment.column(), site, translation.apply(site).orElse(null), assignment.type(), false));
        if (supplied.isEmpty()) {
            session.checks().doubt(assignment.column().value());
        }
        return supplied;
    }

    Supplied asStored() {
        return new Supplied(name, site, value, statedType, true);
    }

    /** The type of a new column for this value. */
    ColumnType ownType() {
        if (statedType != null) {
            return statedType;
        }
        if (value == null) {
            throw site.fault(ErrorCode.TYPE_MISMATCH, "gives the new column \"" + name + "\" a NULL, which has no type")
                    .withHint("Add one, as in \"type: string\".")
                    .toException();
        }
        return Expressions.typeOf(value);
    }

    /** The value as a column of the given type holds it. */
    RexNode as(ColumnType type, Expressions expressions) {
        if (value == null) {
            return expressions.literal(null, type);
        }
        if (!stored) {
            return expressions.assign(value, type, site);
        }
        ColumnType from = Expressions.typeOf(value);
        if (!Conversions.canConvert(from, type)) {
            throw site.fault(
                            ErrorCode.TYPE_MISMATCH,
                            "cannot put " + from + " values into \"" + name + "\", which is " + type)
                    .withHint(
                            "Convert them under \"columns\", as in {column: " + name + ", expression: \"CAST(...)\"}.")
                    .toException();
        }
        return expressions.convert(value, type, site);
    }

    /** The value under its name and stated type, for expressions that come after it. */
    Scope.Entry entry(Expressions expressions) {
        return new Scope.Entry(null, name.value(), as(ownType(), expressions));
    }
}
