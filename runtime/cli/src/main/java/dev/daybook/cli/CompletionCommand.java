package dev.daybook.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print a script that completes commands and options in Bash and Zsh.")
final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
        out().print(AutoComplete.bash("daybook", new CommandLine(new Main())));
        return 0;
    }
}
