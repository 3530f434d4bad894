package dev.daybook.adapters.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Compresses pages and gives them their headers. The columns of a row group share one, and so share its buffers. */
final class PageCompressor {
    private final CompressionCodec codec;
    private final ByteSink body = new ByteSink();
    private final ByteSink compressed = new ByteSink();

    /** A finished page, and the size that it would have uncompressed. */
    record Page(byte[] header, byte[] body, long uncompressedSize) {
        long size() {
            return (long) header.length + body.length;
        }
    }

    PageCompressor(CompressionCodec codec) {
        this.codec = codec;
    }

    CompressionCodec codec() {
        return codec;
    }

    /** An empty buffer for the next page's body. */
    ByteSink startPage() {
        body.clear();
        return body;
    }

    Page endDataPage(int rows, Encoding encoding) throws IOException {
        DataPageHeader data = new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE);
        return end(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(data));
    }

    Page endDictionaryPage(int entries) throws IOException {
        DictionaryPageHeader dictionary = new DictionaryPageHeader(entries, Encoding.PLAIN);
        return end(new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(dictionary));
    }

    private Page end(PageHeader header) throws IOException {
        compressed.clear();
        compressed.extend(Compression.maxCompressedLength(body.size()));
        int length = Compression.compress(codec, body.data(), body.size(), compressed.data());
        CRC32 checksum = new CRC32();
        checksum.update(compressed.data(), 0, length);
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(length)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream framing = new ByteArrayOutputStream();
        Util.writePageHeader(header, framing);
        return new Page(
                framing.toByteArray(), Arrays.copyOf(compressed.data(), length), (long) framing.size() + body.size());
    }
}
