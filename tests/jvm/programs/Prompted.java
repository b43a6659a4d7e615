import java.util.Scanner;
import java.util.concurrent.*;

// Submits one task for each line of its input, which fails unless the line is a number.
public class Prompted {
    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        System.out.println("number?");
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            String line = in.nextLine();
            pool.submit(() -> System.out.println("got " + Integer.parseInt(line)));
        }
        pool.shutdown();
    }
}
