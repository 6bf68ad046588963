package org.airgraph.explorer.rpc;

/** A request that is answered with an error. */
public final class RpcException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  RpcException(ErrorCode code, String cause) {
    super(cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }
}
