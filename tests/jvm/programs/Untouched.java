import java.io.*;
import java.util.concurrent.*;

// Prints what an agent could disturb: its input, and stack traces that pass through the pool.
public class Untouched {
    public static void main(String[] args) throws Exception {
        System.out.println("name? \033[2J\033]0;title\007");
        String name = new BufferedReader(new InputStreamReader(System.in)).readLine();
        System.out.println("hello, " + name);
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Thread caller = new Thread(() -> pool.execute(() -> { }), "\033[31m*odd*");
        caller.start();
        caller.join();
        pool.submit(() -> Thread.dumpStack()).get();
        try {
            pool.submit(() -> 1 / args.length).get();
        } catch (ExecutionException e) {
            e.printStackTrace();
        }
        pool.shutdown();
        try {
            pool.execute(() -> { });
        } catch (RejectedExecutionException e) {
            for (StackTraceElement frame : e.getStackTrace())
                System.out.println(frame);
        }
        System.exit(7);
    }
}
