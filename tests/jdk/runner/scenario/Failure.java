package scenario;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;

/** What a task or a hook throws on purpose. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    static boolean isPartOfScenario(Throwable thrown) {
        return thrown instanceof Failure || thrown instanceof IOException || thrown instanceof StackOverflowError
                || thrown instanceof RejectedExecutionException || thrown instanceof ExecutionException
                || thrown instanceof CancellationException || thrown.getCause() instanceof IOException;
    }

    /** As reports name it. */
    static String nameOf(Throwable thrown) {
        return (thrown instanceof Failure ? RuntimeException.class : thrown.getClass()).getSimpleName();
    }

    /** Lets a checked exception out of a method that does not declare it. */
    @SuppressWarnings("unchecked")
    static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
