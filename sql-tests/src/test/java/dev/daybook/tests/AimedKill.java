package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.Method;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.daybook.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Kills a real process between two changes to the file system. They are too close for a timer, so a debugger holds it there. */
final class AimedKill {
    private static final Set<String> CHANGES = Set.of("move", "delete");

    private AimedKill() {}

    /** Runs a command line, and kills it when a class has moved or deleted so many files and is about to do so again. */
    static void after(int changes, String className, TestWorkspace workspace, String... arguments)
            throws IOException, IllegalConnectorArgumentsException, InterruptedException,
                    IncompatibleThreadStateException {
        ListeningConnector debugger = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(connector -> connector.name().endsWith("SocketListen"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> settings = debugger.defaultArguments();
        Map.of("localAddress", "127.0.0.1", "port", "0", "timeout", "120000")
                .forEach((name, value) ->
                        Objects.requireNonNull(settings.get(name)).setValue(value));
        String address = debugger.startListening(settings);
        Process process = ChildJvm.start(ChildJvm.command(
                List.of("-agentlib:jdwp=transport=dt_socket,address=" + address),
                Main.class,
                Lists.asList("-w", workspace.path("").toString(), arguments).toArray(String[]::new)));
        try {
            holdAfter(changes, className, debugger.accept(settings));
        } finally {
            process.destroyForcibly().waitFor();
            debugger.stopListening(settings);
        }
    }

    private static void holdAfter(int changes, String className, VirtualMachine child)
            throws InterruptedException, IncompatibleThreadStateException {
        ClassPrepareRequest loading = child.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(className);
        loading.enable();
        int made = 0;
        while (true) {
            EventSet events = child.eventQueue().remove();
            for (Event event : events) {
                assertThat(event).as("after %d changes", made).isNotInstanceOf(VMDeathEvent.class);
                if (event instanceof ClassPrepareEvent) {
                    breakAtChanges(child);
                } else if (event instanceof BreakpointEvent call
                        && call.thread()
                                .frame(1)
                                .location()
                                .declaringType()
                                .name()
                                .equals(className)
                        && made++ == changes) {
                    return;
                }
            }
            events.resume();
        }
    }

    private static void breakAtChanges(VirtualMachine child) {
        for (Method method : child.classesByName(Files.class.getName()).get(0).methods()) {
            if (CHANGES.contains(method.name())) {
                child.eventRequestManager()
                        .createBreakpointRequest(method.location())
                        .enable();
            }
        }
    }
}
