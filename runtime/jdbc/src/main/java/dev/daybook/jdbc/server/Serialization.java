package dev.daybook.jdbc.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybook.driver.wire.WireJson;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/**
 * Avatica's two forms of request and answer. A request to execute carries a signature, which may name a class that
 * decoding it would load. The server has its own, so the client's is taken out first.
 */
enum Serialization {
    JSON("application/json;charset=utf-8") {
        @Override
        byte[] apply(byte[] request, Service service) throws IOException {
            JsonNode tree = JsonService.MAPPER.readTree(request);
            // At any depth, so that nothing hangs on which shapes of request Jackson accepts.
            tree.findParents("signature").forEach(parent -> ((ObjectNode) parent).remove("signature"));
            JsonHandler handler = new JsonHandler(service, NoopMetricsSystem.getInstance()) {
                @Override
                public HandlerResponse<String> convertToErrorResponse(Exception e) {
                    throw unchecked(e);
                }
            };
            return handler.apply(tree.toString()).getResponse().getBytes(UTF_8);
        }

        @Override
        byte[] error(SQLException fault) {
            return WireJson.write(WireJson.toError(fault));
        }
    },

    PROTOBUF("application/octet-stream") {
        @Override
        byte[] apply(byte[] request, Service service) throws IOException {
            Common.WireMessage.Builder message = Common.WireMessage.parseFrom(request).toBuilder();
            if (message.getName().equals(Requests.ExecuteRequest.class.getName())) {
                Requests.ExecuteRequest.Builder execute =
                        Requests.ExecuteRequest.parseFrom(message.getWrappedMessage()).toBuilder();
                execute.getStatementHandleBuilder().clearSignature();
                message.setWrappedMessage(execute.build().toByteString());
            }
            ProtobufHandler handler =
                    new ProtobufHandler(service, new ProtobufTranslationImpl(), NoopMetricsSystem.getInstance()) {
                        @Override
                        public HandlerResponse<byte[]> convertToErrorResponse(Exception e) {
                            throw unchecked(e);
                        }
                    };
            return handler.apply(message.build().toByteArray()).getResponse();
        }

        @Override
        byte[] error(SQLException fault) throws IOException {
            return new ProtobufTranslationImpl().serializeResponse(WireJson.toError(fault));
        }
    };

    private static final byte[] PROTOBUF_NAME = "org.apache.calcite.avatica.proto.".getBytes(UTF_8);
    /** After the tag of a message's name, and its length. */
    private static final int NAME_START = 2;

    private final String contentType;

    Serialization(String contentType) {
        this.contentType = contentType;
    }

    /** Avatica's client sends the same headers with both, but a protobuf request starts with its class's name. */
    static Serialization of(byte[] request) {
        int end = NAME_START + PROTOBUF_NAME.length;
        return request.length >= end && Arrays.equals(request, NAME_START, end, PROTOBUF_NAME, 0, PROTOBUF_NAME.length)
                ? PROTOBUF
                : JSON;
    }

    String contentType() {
        return contentType;
    }

    abstract byte[] apply(byte[] request, Service service) throws IOException;

    abstract byte[] error(SQLException fault) throws IOException;

    byte[] answer(byte[] request, Meta meta) {
        LocalService service = new LocalService(meta);
        service.setRpcMetadata(new Service.RpcMetadataResponse("daybook"));
        try {
            return apply(request, service);
        } catch (IOException e) {
            throw malformed();
        }
    }

    private static RuntimeException unchecked(Exception e) {
        return e instanceof RuntimeException unchecked ? unchecked : malformed();
    }

    static DaybookException malformed() {
        return Fault.of(ErrorCode.INVALID_CALL, "the request is not one of Avatica's or of this version's driver")
                .toException();
    }
}
