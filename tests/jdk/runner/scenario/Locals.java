package scenario;

import java.util.HashMap;
import java.util.Map;
import scenario.Syntax.Call;

/** The scenario's ThreadLocals, by key. */
final class Locals {
    static final String VERBS = "store|read|clear";

    private final Map<String, ThreadLocal<String>> byKey = new HashMap<>();

    void makeInheritable(String key) {
        byKey.put(key, new InheritableThreadLocal<>());
    }

    void perform(Call call, Run run, int line) {
        String[] keyAndValue = call.rest.split("=");
        ThreadLocal<String> local = byKey.computeIfAbsent(keyAndValue[0], key -> new ThreadLocal<>());
        if (call.verb.equals("store")) {
            local.set(keyAndValue[1]);
        } else if (call.verb.equals("read")) {
            run.log(line, local.get());
        } else {
            local.remove();
        }
    }
}
