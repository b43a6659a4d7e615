package scenario;

import java.util.StringJoiner;

/** A JSON object. Its strings need no escapes, and Java prints a list as JSON does. */
final class Json {
    private final StringJoiner fields = new StringJoiner(",", "{", "}");

    Json with(String key, Object value) {
        fields.add('"' + key + "\":" + (value instanceof String ? "\"" + value + '"' : value));
        return this;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
