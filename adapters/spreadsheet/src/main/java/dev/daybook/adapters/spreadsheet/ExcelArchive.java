package dev.daybook.adapters.spreadsheet;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Bytes;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What has to be known about a workbook's zip archive, and the library that reads its cells does not check or tell. */
final class ExcelArchive {
    /** Real sheets shrink to between a fifth and a thirtieth. */
    private static final int GREATEST_RATIO = 100;

    private final Path path;
    private final String name;
    private final Supplier<Boolean> uncalculated = Suppliers.memoize(this::findUncalculated);
    private boolean hasStyles;
    private long expanded;

    private ExcelArchive(Path path, String name) {
        this.path = path;
        this.name = name;
    }

    /** Unpacks every part and keeps none, since the sizes that an archive states need not be true. */
    static ExcelArchive check(Path path, String name) throws IOException {
        ExcelArchive archive = new ExcelArchive(path, name);
        long allowed = Math.max(Limits.LONGEST_TEXT, GREATEST_RATIO * Files.size(path));
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream part = zip.getInputStream(entry)) {
                    archive.checkPart(entry, part, allowed);
                }
            }
        } catch (ZipException | EOFException e) {
            throw damaged(name, e);
        }
        return archive;
    }

    static DaybookException damaged(String name, Exception cause) {
        Fault fault = Fault.of(
                        ErrorCode.BAD_DATA,
                        name + ": the file is damaged, or is not an Excel workbook (" + cause.getMessage() + ")")
                .withHint("save it as .xlsx, without a password");
        return new DaybookException(List.of(fault), cause);
    }

    boolean hasStyles() {
        return hasStyles;
    }

    /** Whether some formula was saved without a result, which the library presents like a result of "". */
    boolean hasUncalculatedFormulas() {
        return uncalculated.get();
    }

    private void checkPart(ZipEntry entry, InputStream part, long allowed) throws IOException {
        String partName = entry.getName().toLowerCase(Locale.ROOT);
        hasStyles |= partName.endsWith("styles.xml");
        // Unlike a sheet, these are held in memory whole.
        boolean isHeld = partName.endsWith("sharedstrings.xml") || partName.endsWith("styles.xml");
        byte[] block = new byte[1 << 16];
        CRC32 checksum = new CRC32();
        long size = 0;
        long sinceTag = 0;
        for (int length; (length = part.read(block)) > 0; ) {
            checksum.update(block, 0, length);
            size += length;
            expanded += length;
            int tag = Bytes.indexOf(block, (byte) '<');
            sinceTag = tag >= 0 && tag < length ? length : sinceTag + length;
            if (sinceTag > Limits.LONGEST_TEXT) {
                throw exceeded(Limits.TEXT_TOO_LONG);
            } else if (expanded > allowed) {
                throw exceeded("the workbook unpacks to more than " + GREATEST_RATIO + " times its size");
            } else if (isHeld && size > Runtime.getRuntime().maxMemory() / 4) {
                throw exceeded("the workbook's texts would not fit in memory");
            }
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw new ZipException("wrong checksum of " + entry.getName());
        }
    }

    private DaybookException exceeded(String problem) {
        return Fault.of(ErrorCode.LIMIT_EXCEEDED, name + ": " + problem).toException();
    }

    private boolean findUncalculated() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().matches("(?i).*sheet[^/]*\\.xml")
                        && hasUncalculated(factory.createXMLStreamReader(zip.getInputStream(entry)))) {
                    return true;
                }
            }
            return false;
        } catch (IOException | XMLStreamException e) {
            throw damaged(name, e);
        }
    }

    private static boolean hasUncalculated(XMLStreamReader xml) throws XMLStreamException {
        boolean mayBeEmpty = true;
        boolean awaitsResult = false;
        while (xml.hasNext()) {
            xml.next();
            if (xml.isStartElement()) {
                switch (xml.getLocalName()) {
                    case "c" -> mayBeEmpty = "str".equals(xml.getAttributeValue(null, "t"));
                    case "f" -> awaitsResult = !mayBeEmpty;
                    case "v" -> awaitsResult &= xml.getElementText().isEmpty();
                    default -> {}
                }
            } else if (xml.isEndElement() && xml.getLocalName().equals("c")) {
                if (awaitsResult) {
                    return true;
                }
                mayBeEmpty = true;
            }
        }
        return false;
    }
}
