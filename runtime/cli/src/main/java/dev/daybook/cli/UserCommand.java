package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.daybook.Daybook;
import dev.daybook.jdbc.user.PasswordHash;
import dev.daybook.jdbc.user.User;
import dev.daybook.jdbc.user.UserFile;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.type.Values;
import dev.daybook.sql.Access;
import dev.daybook.sql.TableInfo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "List or change the server's users. A running server sees a change at once.",
        subcommands = {
            UserCommand.ListUsers.class,
            UserCommand.Add.class,
            UserCommand.Password.class,
            UserCommand.Grant.class,
            UserCommand.Revoke.class,
            UserCommand.Remove.class
        })
final class UserCommand extends Subcommand {
    @Override
    public Integer call() {
        return list(this);
    }

    private static UserFile file(Subcommand command) {
        command.main().open().close();
        return new UserFile(command.main().workspace());
    }

    private static int list(Subcommand command) {
        Listing listing = new Listing("user", "admin", "datasets");
        for (User user : file(command).read().values()) {
            listing.add(user.name(), user.admin() ? "yes" : "no", String.join(", ", user.datasets()));
        }
        listing.print(command.out());
        return 0;
    }

    static void add(UserFile file, User user) {
        file.update(users -> {
            if (users.putIfAbsent(user.name(), user) != null) {
                throw invalid("there is already a user " + user.name(), "`user password` gives it a new password.");
            }
        });
    }

    private static DaybookException invalid(String message, String hint) {
        return Fault.of(ErrorCode.INVALID_CALL, message).withHint(hint).toException();
    }

    @Command(name = "list", description = "List the users and their grants.")
    static final class ListUsers extends Subcommand {
        @Override
        public Integer call() {
            return list(this);
        }
    }

    /** A command about one user. */
    abstract static class Named extends Subcommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The user's name.")
        String name = "";

        /** A change that gives null removes the user. */
        final void change(Function<User, @Nullable User> change) {
            file(this).update(users -> {
                if (!users.containsKey(name)) {
                    throw invalid("there is no user " + Values.quote(name), Suggestions.hint(name, users.keySet()));
                }
                users.compute(name, (key, user) -> change.apply(user));
            });
        }

        /** A grant may come before its dataset, but is more often a misspelling. */
        final void warnOfUnknown(List<String> datasets) {
            if (datasets.isEmpty()) {
                return;
            }
            try (Daybook daybook = main().open()) {
                List<TableInfo> known = daybook.sql().tables(new Access(false, Set.copyOf(datasets)));
                datasets.stream()
                        .filter(id -> known.stream().noneMatch(table -> id.equals(table.name())))
                        .forEach(id -> err().println("warning: no dataset " + id + " has been registered yet"));
            }
        }
    }

    /** A command that sets a password, which is never an argument, where other processes could read it. */
    abstract static class WithPassword extends Named {
        @Option(names = "--password-stdin", description = "Read the password from standard input. Default: make one.")
        private boolean fromInput;

        abstract void store(PasswordHash password);

        @Override
        public final Integer call() throws IOException {
            String password = fromInput
                    ? new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine()
                    : PasswordHash.randomText();
            if (password == null || password.isEmpty()) {
                throw invalid("the password is empty", "");
            }
            store(PasswordHash.of(password));
            out().println(
                            fromInput
                                    ? "Set the password of " + name + "."
                                    : "The password of " + name + " is " + password);
            return 0;
        }
    }

    @Command(name = "add", description = "Add a user.")
    static final class Add extends WithPassword {
        @Option(
                names = "--admin",
                description = "Grant everything: sources, older versions, the catalog and pipelines.")
        private boolean admin;

        @Option(names = "--grant", split = ",", paramLabel = "DATASET", description = "Registered datasets to grant.")
        private List<String> datasets = new ArrayList<>();

        @Override
        void store(PasswordHash password) {
            warnOfUnknown(datasets);
            add(file(this), new User(name, password, admin, datasets));
        }
    }

    @Command(name = "password", description = "Give a user a new password.")
    static final class Password extends WithPassword {
        @Override
        void store(PasswordHash password) {
            change(user -> user.withPassword(password));
        }
    }

    /** A command that names grants. */
    abstract static class WithGrants extends Named {
        @Parameters(index = "1..*", paramLabel = "DATASET", description = "Registered datasets.")
        List<String> datasets = new ArrayList<>();

        @Option(names = "--admin", description = "The grant of everything.")
        boolean admin;

        abstract User apply(User user);

        @Override
        public final Integer call() {
            if (!admin && datasets.isEmpty()) {
                throw invalid("no grant is named", "Name datasets, or give --admin.");
            }
            change(this::apply);
            return list(this);
        }
    }

    @Command(name = "grant", description = "Let a user see datasets.")
    static final class Grant extends WithGrants {
        @Override
        User apply(User user) {
            warnOfUnknown(datasets);
            return user.withGrants(
                    admin || user.admin(), ImmutableList.copyOf(Iterables.concat(user.datasets(), datasets)));
        }
    }

    @Command(name = "revoke", description = "Take grants from a user.")
    static final class Revoke extends WithGrants {
        @Override
        User apply(User user) {
            Set<String> left = new TreeSet<>(user.datasets());
            for (String dataset : datasets) {
                if (!left.remove(dataset)) {
                    throw invalid(name + " has no grant of " + dataset, Suggestions.hint(dataset, left));
                }
            }
            return user.withGrants(user.admin() && !admin, List.copyOf(left));
        }
    }

    @Command(name = "remove", description = "Remove a user, and stop its queries.")
    static final class Remove extends Named {
        @Override
        public Integer call() {
            change(user -> null);
            out().println("Removed " + name + ".");
            return 0;
        }
    }
}
