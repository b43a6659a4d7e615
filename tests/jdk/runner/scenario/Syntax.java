package scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pieces of the scenario language, in their clean form only. */
final class Syntax {
    private static final Map<String, Pattern> PATTERNS = new HashMap<>();

    private Syntax() {}

    /** A statement or an action: {@code [POOL.]VERB REST} or {@code [POOL.]VERB(REST)}. */
    static final class Call {
        final String pool;
        final String verb;
        final String rest;
        final String[] words;

        Call(String text) {
            Matcher parts = match("(?:(\\w+)\\.)?([\\w-]+)(?:\\((.*)\\)| *(.*))", text);
            pool = parts.group(1);
            verb = parts.group(2);
            rest = parts.group(3) != null ? parts.group(3) : parts.group(4);
            words = rest.split(" +");
        }
    }

    static Matcher match(String pattern, String text) {
        Matcher parts = PATTERNS.computeIfAbsent(pattern, Pattern::compile).matcher(text.trim());
        if (!parts.matches()) {
            throw new InvalidScenario();
        }
        return parts;
    }

    static long nanos(String duration) {
        Matcher parts = match("([\\d.]+)(ms|s|min)", duration);
        double unit = parts.group(2).equals("ms") ? 1e6 : parts.group(2).equals("s") ? 1e9 : 60e9;
        return Math.round(Double.parseDouble(parts.group(1)) * unit);
    }

    /** The words that are KEY=VALUE. */
    static Map<String, String> options(String[] words) {
        Map<String, String> options = new HashMap<>();
        for (String word : words) {
            if (word.contains("=")) {
                options.put(word.split("=")[0], word.split("=")[1]);
            }
        }
        return options;
    }

    /** Splits at the commas that are outside parentheses. */
    static List<Call> actions(String body) {
        List<Call> actions = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at <= body.length() && !body.trim().isEmpty(); at++) {
            char c = at < body.length() ? body.charAt(at) : ',';
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ',' && depth == 0) {
                actions.add(new Call(body.substring(start, at)));
                start = at + 1;
            }
        }
        return actions;
    }
}
