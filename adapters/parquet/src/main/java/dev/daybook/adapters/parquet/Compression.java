package dev.daybook.adapters.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** The codecs of pages. Each library is loaded when its codec is first used. */
final class Compression {
    private static final int ZSTD_LEVEL = 3;
    private static final int HADOOP_FRAME_HEADER = 8;

    private Compression() {}

    /** A length that no codec's output exceeds. Snappy's worst case, a sixth more, is the worst of them. */
    static long maxCompressedLength(int length) {
        return 128L + length + length / 6;
    }

    /** The most that so many bytes can stand for, by the longest repeat that the codec has a code for. */
    static long maxExpandedLength(CompressionCodec codec, int length) {
        return length
                * switch (codec) {
                    case UNCOMPRESSED -> 1L;
                    case SNAPPY -> 22L;
                    case LZ4, LZ4_RAW -> 255L;
                    case GZIP -> 1032L;
                    case ZSTD -> 1L << 16;
                    default -> 1L << 24;
                };
    }

    /** Compresses the start of {@code in} to the start of {@code out}, and returns the compressed length. */
    static int compress(CompressionCodec codec, byte[] in, int length, byte[] out) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> copy(in, 0, length, out, 0);
            case SNAPPY -> Snappy.compress(in, 0, length, out, 0);
            case ZSTD -> (int) Zstd.compressByteArray(out, 0, out.length, in, 0, length, ZSTD_LEVEL);
            case LZ4_RAW -> new Lz4Compressor().compress(in, 0, length, out, 0, out.length);
            case GZIP -> {
                ByteArrayOutputStream zipped = new ByteArrayOutputStream();
                try (GZIPOutputStream gzip = new GZIPOutputStream(zipped)) {
                    gzip.write(in, 0, length);
                }
                yield copy(zipped.toByteArray(), 0, zipped.size(), out, 0);
            }
            default -> throw new IllegalArgumentException("cannot write " + codec);
        };
    }

    /** Fills exactly {@code size} bytes of {@code out}, from {@code at}. */
    static void decompress(CompressionCodec codec, byte[] in, int start, int length, byte[] out, int at, int size)
            throws IOException {
        long produced = switch (codec) {
            case UNCOMPRESSED -> length == size ? copy(in, start, length, out, at) : -1;
            // The native code trusts the output to have room.
            case SNAPPY ->
                Snappy.uncompressedLength(in, start, length) == size
                        ? Snappy.uncompress(in, start, length, out, at)
                        : -1;
            case ZSTD -> Zstd.decompressByteArray(out, at, size, in, start, length);
            case LZ4_RAW -> new Lz4Decompressor().decompress(in, start, length, out, at, size);
            case LZ4 -> decompressLegacyLz4(in, start, length, out, at, size);
            case GZIP, BROTLI -> {
                InputStream packed = new ByteArrayInputStream(in, start, length);
                try (InputStream page =
                        codec == CompressionCodec.GZIP ? new GZIPInputStream(packed) : new BrotliInputStream(packed)) {
                    int read = page.readNBytes(out, at, size);
                    yield page.read() < 0 ? read : -1;
                }
            }
            default ->
                throw new UnreadableException(
                        codec + " compression is not supported; write the file with Snappy, Zstandard, gzip or LZ4");
        };
        UnreadableException.check(produced == size, "a page is damaged: it is not of the size that its header states");
    }

    /** Under this one name Hadoop wrote framed blocks, and Arrow a bare block. */
    private static int decompressLegacyLz4(byte[] in, int start, int length, byte[] out, int at, int size) {
        Lz4Decompressor lz4 = new Lz4Decompressor();
        ByteBuffer frames = ByteBuffer.wrap(in, start, length);
        int produced = 0;
        while (frames.remaining() >= HADOOP_FRAME_HEADER) {
            int blockSize = frames.getInt();
            int blockLength = frames.getInt();
            if (blockSize < 0 || blockSize > size - produced || blockLength < 0 || blockLength > frames.remaining()) {
                break;
            }
            produced += lz4.decompress(in, frames.position(), blockLength, out, at + produced, blockSize);
            frames.position(frames.position() + blockLength);
        }
        return produced > 0 ? produced : lz4.decompress(in, start, length, out, at, size);
    }

    private static int copy(byte[] in, int start, int length, byte[] out, int at) {
        System.arraycopy(in, start, out, at, length);
        return length;
    }
}
