package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads the format's structures. Apache Parquet's own methods would set aside whatever memory a damaged length asks for. */
final class Thrift {
    private Thrift() {}

    /** Fills in a structure that has at most so many bytes, and therefore no longer list or string. */
    static <T extends TBase<T, ?>> T read(T structure, InputStream in, long mostBytes) throws IOException {
        try {
            structure.read(new TCompactProtocol(new TIOStreamTransport(in), mostBytes, mostBytes));
            return structure;
        } catch (TException | StackOverflowError e) {
            // Unknown fields are skipped by recursion, however deeply they nest.
            throw new IOException(e);
        }
    }
}
