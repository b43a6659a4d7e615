package scenario;

/** The scenario breaks a rule of the language, as a random or shrunk one may. */
final class InvalidScenario extends Error {
    private static final long serialVersionUID = 1;

    static <T> T unlessNull(T value) {
        if (value == null) {
            throw new InvalidScenario();
        }
        return value;
    }
}
