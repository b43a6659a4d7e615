package scenario;

import java.util.stream.Collectors;

/** The result of a run, with the fields of {@code poolscope run --json} that Java can vouch for. */
final class Report {
    private Report() {}

    static String of(Run run, boolean endedByItself) {
        Json report = run.firstPool().figures()
                .with("jdk", Run.JDK)
                .with("time_ms", run.nowMs())
                .with("script_finished", run.scriptsRunning.isEmpty())
                .with("pools", run.pools.values().stream().map(Pool::figures).collect(Collectors.toList()))
                .with("tasks", run.tasks.stream().map(Task::figures).collect(Collectors.toList()))
                .with("log", run.log)
                .with("hooks", run.hookCalls);
        return (endedByItself ? report : report.with("horizon_ms", run.nowMs())).toString();
    }
}
