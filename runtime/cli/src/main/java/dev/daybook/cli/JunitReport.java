package dev.daybook.cli;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.SystemFaults;
import dev.daybook.scenario.ScenarioResult;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of scenarios in the XML that CI servers read. */
final class JunitReport {
    /** XML has no way to write these. */
    private static final Pattern UNWRITABLE = Pattern.compile("[\\p{Cntrl}\\uFFFE\\uFFFF&&[^\\t\\n\\r]]");

    private JunitReport() {}

    static void write(List<ScenarioResult> results, Path file) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Files.writeString(file, xml(results));
        } catch (IOException e) {
            throw SystemFaults.writing(file.toString(), e);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String xml(List<ScenarioResult> results) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        xml.writeStartDocument();
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", "daybook");
        xml.writeAttribute("tests", Integer.toString(results.size()));
        xml.writeAttribute(
                "failures",
                Long.toString(
                        results.stream().filter(result -> !result.passed()).count()));
        xml.writeAttribute("errors", "0");
        for (ScenarioResult result : results) {
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", writable(result.project()));
            xml.writeAttribute("name", writable(result.name()));
            xml.writeAttribute("file", writable(result.location().file()));
            xml.writeAttribute(
                    "time", BigDecimal.valueOf(result.time().toMillis(), 3).toPlainString());
            if (!result.passed()) {
                String problems = writable(String.join("\n", result.problems()));
                xml.writeStartElement("failure");
                xml.writeAttribute("message", problems.lines().findFirst().orElseThrow());
                xml.writeCharacters(problems);
                xml.writeEndElement();
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
        return text + "\n";
    }

    private static String writable(String text) {
        return UNWRITABLE.matcher(text).replaceAll("?");
    }
}
