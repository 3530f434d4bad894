package dev.daybook.adapters.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes passwords out of what a driver says. */
final class Secrets {
    private static final String MASK = "***";
    /** As a parameter, before the host, and in Oracle's user/password form. */
    private static final List<Pattern> IN_URL = Stream.of(
                    "(?i)(?:pass|pwd|secret|token|key)[\\w.]*=(\\{[^}]*}|[^&;]+)",
                    "//[^/:@]*:(.+)@",
                    ":[^/:@]+/([^/].*)@")
            .map(Pattern::compile)
            .toList();

    private Secrets() {}

    static String hide(String message, String url, @Nullable String password) {
        List<String> secrets = Stream.concat(
                        Stream.of(url, Strings.nullToEmpty(password)),
                        IN_URL.stream()
                                .flatMap(form -> form.matcher(url).results())
                                .flatMap(found -> Stream.of(found.group(1), decoded(found.group(1)))))
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String hidden = message;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, MASK);
        }
        return hidden;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }
}
