import java.util.concurrent.*;
import org.springframework.context.annotation.*;
import org.springframework.scheduling.annotation.*;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

// An @Async method, whose pool is made and called by Spring.
public class Shop {
    public interface Mailer {
        Future<String> send(String address);
    }

    public static class SlowMailer implements Mailer {
        @Async @Override public Future<String> send(String address) {
            return new AsyncResult<>(address);
        }
    }

    @Bean public static AsyncAnnotationBeanPostProcessor async() {
        return new AsyncAnnotationBeanPostProcessor();
    }

    @Bean public Mailer mailer() {
        return new SlowMailer();
    }

    @Bean public ThreadPoolTaskExecutor taskExecutor() {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setCorePoolSize(2);
        return executor;
    }

    public static void main(String[] args) throws Exception {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(Shop.class)) {
            for (int i = 0; i < 3; i++)
                System.out.println(context.getBean(Mailer.class).send("mail " + i).get());
        }
    }
}
