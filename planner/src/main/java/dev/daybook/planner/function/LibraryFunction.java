package dev.daybook.planner.function;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.TextLimit;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A function with a fixed signature and no vector kernel, so it runs a value at a time.
 *
 * @param parameters the types that operands are coerced to; those after the first {@code least} are optional
 * @param body null is NULL
 */
public record LibraryFunction(String name, List<ColumnType> parameters, int least, Typing typing, Risk risk, Body body)
        implements ScalarFunction {
    /** The name of {@code TO_CHAR} on a number. Exported plans find a function by its name alone. */
    public static final String NUMBER_TO_CHAR = "TO_CHAR NUMBER";

    /** A parameter that takes any integer or decimal as it is. */
    static final ColumnType EXACT = ColumnType.decimal(ColumnType.MAX_PRECISION, 0);

    /** Gives the type of a call, or throws {@link TypingException}. */
    interface Typing {
        ColumnType of(List<RexNode> operands);
    }

    /** When a call can fail. */
    enum Risk {
        NONE,
        SOME_VALUES,
        /** As well, the operands after the first make a pattern, which can be tried on empty text before any row is read. */
        PATTERN
    }

    interface Body {
        @Nullable
        Object apply(Arguments in);
    }

    /** Apart from the record, so that the library loads only when a name is not one of the common ones. */
    private static final class Library {
        static final ImmutableMap<String, LibraryFunction> BY_NAME = Maps.uniqueIndex(
                Iterables.concat(
                        MathLibrary.functions(),
                        ExactLibrary.functions(),
                        TextLibrary.functions(),
                        RegexLibrary.functions(),
                        DateFormats.functions(),
                        JsonLibrary.functions()),
                LibraryFunction::name);
    }

    static LibraryFunction of(String name, ColumnType result, Risk risk, Body body, ColumnType... parameters) {
        return new LibraryFunction(name, List.of(parameters), parameters.length, operands -> result, risk, body);
    }

    /** The name is in capitals. */
    public static Optional<LibraryFunction> named(String name) {
        return Optional.ofNullable(Library.BY_NAME.get(name));
    }

    public static Set<String> names() {
        return Library.BY_NAME.keySet();
    }

    LibraryFunction lastOptional() {
        return new LibraryFunction(name, parameters, least - 1, typing, risk, body);
    }

    LibraryFunction typedBy(Typing other) {
        return new LibraryFunction(name, parameters, least, other, risk, body);
    }

    /** A call as the user wrote it, as {@link Expressions#apply} makes for a builtin. */
    public RexNode call(Expressions expressions, Site site, List<RexNode> given) {
        TypingException.checkCount(spelling(), given, least, parameters.size());
        Parameters checks = expressions.parameters(spelling(), site);
        List<RexNode> operands = IntStream.range(0, given.size())
                .mapToObj(i -> checks.as(parameters.get(i), given.get(i)))
                .toList();
        ColumnType result = typing.of(operands);
        if (risk == Risk.PATTERN) {
            tryPattern(operands, result);
        }
        return expressions.call(this, result, risk == Risk.NONE ? null : site, operands);
    }

    private void tryPattern(List<RexNode> operands, ColumnType result) {
        List<@Nullable Object> trial = new ArrayList<>();
        operands.forEach(operand -> trial.add(Literals.constant(operand)));
        trial.set(0, "");
        try {
            if (!trial.contains(null)) {
                apply(trial, parameters, result);
            }
        } catch (ValueException e) {
            throw TypingException.invalid(e.getMessage(), "");
        }
    }

    @Override
    public @Nullable Object apply(
            List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        try {
            Object value = body.apply(new Arguments(arguments, argumentTypes, resultType));
            return value instanceof String text ? TextLimit.checked(text) : value;
        } catch (ValueException | DaybookException e) {
            throw e;
        } catch (ArithmeticException e) {
            throw new ValueException(ErrorCode.OVERFLOW, "overflows in " + written(arguments));
        } catch (RuntimeException | StackOverflowError e) {
            // Java matches some regular expressions with a stack frame for each character.
            String reason =
                    requireNonNullElse(Throwables.getRootCause(e).getMessage(), "the text is too long for the pattern");
            throw new ValueException(
                    ErrorCode.BAD_DATA,
                    "cannot compute " + written(arguments) + ": "
                            + reason.lines().findFirst().orElse(""));
        }
    }

    private String spelling() {
        return name.equals(NUMBER_TO_CHAR) ? "TO_CHAR" : name;
    }

    private String written(List<@Nullable Object> arguments) {
        return arguments.stream().map(Values::quote).collect(joining(", ", spelling() + "(", ")"));
    }

    @Override
    public String toString() {
        return name;
    }
}
