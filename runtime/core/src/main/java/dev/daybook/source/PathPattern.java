package dev.daybook.source;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.daybook.planner.period.Calendars;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, a folder or a glob. {@code *} matches within a name and {@code **} across folders, and a period token that
 * was left open matches any value of its form; every other character stands for itself. A folder that matches stands
 * for all the files under it.
 */
final class PathPattern {
    private static final Pattern WILDCARD = Pattern.compile("\\*\\*+/?|\\*|\\{\\{(\\w+)}}");

    private static final Set<String> LITTER =
            Set.of("_SUCCESS", "_temporary", "_metadata", "_common_metadata", "Thumbs.db", "desktop.ini");

    private final Map<String, String> tokenForms;
    private final Path base;
    private final Set<String> openTokens = new HashSet<>();
    private final Pattern below;

    /** A file, with what each open token matched in its path. */
    record Match(Path path, Map<String, String> tokens) {}

    PathPattern(Path root, String pattern, Calendars calendars) {
        tokenForms = Map.of("period", calendars.identifierPattern(), "year", "[0-9]{4}", "month", "0[1-9]|1[0-2]");
        Matcher wildcard = WILDCARD.matcher(pattern);
        int literalEnd = wildcard.find() ? pattern.lastIndexOf('/', wildcard.start()) + 1 : pattern.length();
        base = root.resolve(pattern.substring(0, literalEnd)).normalize();
        String rest = Joiner.on('/').join(Splitter.on('/').omitEmptyStrings().split(pattern.substring(literalEnd)));
        below = Pattern.compile(rest.isEmpty() ? ".*" : toRegex(rest) + "(?:/.*)?", Pattern.DOTALL);
    }

    private String toRegex(String glob) {
        StringBuilder regex = new StringBuilder();
        int end = 0;
        for (Matcher wildcard = WILDCARD.matcher(glob); wildcard.find(); end = wildcard.end()) {
            regex.append(Pattern.quote(glob.substring(end, wildcard.start())));
            String token = wildcard.group(1);
            if (token != null) {
                regex.append(
                        openTokens.add(token)
                                ? "(?<" + token + ">" + tokenForms.get(token) + ")"
                                : "\\k<" + token + ">");
            } else if (wildcard.group().endsWith("/")) {
                boolean wholeName = wildcard.start() == 0 || glob.charAt(wildcard.start() - 1) == '/';
                regex.append(wholeName ? "(?:.*/)?" : ".*/");
            } else {
                regex.append(wildcard.group().length() == 1 ? "[^/]*" : ".*");
            }
        }
        return regex.append(Pattern.quote(glob.substring(end))).toString();
    }

    /** The matching files, in no order. What cannot be looked into is an error, since its rows would go missing. */
    List<Match> list(SwapSigns signs) throws IOException {
        List<Match> matches = new ArrayList<>();
        if (Files.notExists(base)) {
            signs.noteAbsent(base);
            return matches;
        }
        Files.walkFileTree(base, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                if (!mayHoldMatches(folder)) {
                    signs.noteEntry(folder, PathPattern.this::mayHoldMatches);
                    return FileVisitResult.SKIP_SUBTREE;
                }
                signs.noteFolder(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                // Links are followed, so this one leads nowhere.
                if (attributes.isSymbolicLink() && mayHoldMatches(file)) {
                    signs.noteAbsent(file);
                }
                Matcher matcher = below.matcher(nameBelowBase(file));
                if (!isLitter(file) && !attributes.isOther() && matcher.matches()) {
                    matches.add(new Match(file, Maps.toMap(openTokens, matcher::group)));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException cause) throws IOException {
                signs.noteEntry(path, PathPattern.this::mayHoldMatches);
                // A link back to a folder above holds nothing new.
                if (mayHoldMatches(path) && !(cause instanceof FileSystemLoopException)) {
                    throw cause;
                }
                return FileVisitResult.CONTINUE;
            }
        });
        if (matches.isEmpty()) {
            signs.noteAbsent(base);
        }
        return matches;
    }

    /** Whether a file at this path would be among the matches. */
    boolean covers(Path file) {
        Path real = RealPaths.of(file);
        Path realBase = RealPaths.of(base);
        return real.startsWith(realBase)
                && below.matcher(Joiner.on('/').join(realBase.relativize(real))).matches();
    }

    private boolean mayHoldMatches(Path folder) {
        Matcher matcher = below.matcher(nameBelowBase(folder) + "/");
        return folder.equals(base) || (!isLitter(folder) && (matcher.matches() || matcher.hitEnd()));
    }

    /** What is named outright is never litter. */
    private boolean isLitter(Path path) {
        String name = String.valueOf(path.getFileName());
        return !path.equals(base)
                && (LITTER.contains(name) || name.startsWith(".") || name.startsWith("~$") || name.endsWith(".crc"));
    }

    private String nameBelowBase(Path path) {
        return Joiner.on('/').join(base.relativize(path));
    }
}
