package dev.daybook.draft;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a heading says about its column, and the name to give it. */
final class Naming {
    private static final Pattern WORD_START = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern NOT_WORD = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern CODE = Pattern.compile(
            "(?!(?:.*_)?(?:line|row|seq)_)(?:.*_)?(?:id|code|key|no|nr|num|number|ref|reference|account|acct|konto|gl|entity|"
                    + "company|center|centre|department|vendor|supplier|customer|invoice|journal|zip|postcode|phone|sku)");
    private static final Pattern MONEY = Pattern.compile(
            "(?:.*_)?(?:amount|amt|debit|credit|balance|price|cost|total|net|gross|tax|vat|fee|revenue|sales|budget|actual|"
                    + "value|salary|betrag|saldo|usd|eur|gbp)s?(?:_.*)?");
    private static final Pattern NOT_MONEY =
            Pattern.compile(".*(?:^|_)(?:count|days|year|month|qty|quantity|units|type)");
    private static final Pattern BOOKED = Pattern.compile(
            "(?:posting|posted|post|booking|booked|accounting|gl|journal|entry|transaction|txn)_(?:date|on|at)|date|datum|buchungsdatum");

    private Naming() {}

    /** Lower-case words joined by underscores, which need no quotes in an expression. */
    static String clean(String heading, String kind) {
        String spaced = WORD_START
                .matcher(Normalizer.normalize(heading, Normalizer.Form.NFC))
                .replaceAll(" ")
                .replace("%", " percent ")
                .replace("#", " number ");
        String name = NOT_WORD.matcher(spaced)
                .replaceAll(" ")
                .strip()
                .replace(' ', '_')
                .toLowerCase(Locale.ROOT);
        if (name.isEmpty()) {
            return kind;
        }
        return Character.isLetter(name.codePointAt(0)) ? name : kind + "_" + name;
    }

    /** Whether a column of whole numbers with this clean name holds labels. */
    static boolean isCode(String name) {
        return CODE.matcher(name).matches();
    }

    static boolean isMoney(String name) {
        return MONEY.matcher(name).matches()
                && !isCode(name)
                && !NOT_MONEY.matcher(name).matches();
    }

    /** Whether a date with this clean name is the one that books a row into a period. */
    static boolean isBookingDate(String name) {
        return BOOKED.matcher(name).matches();
    }
}
