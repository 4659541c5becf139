# Any glibc image with Rust and a C compiler will do.
ARG BUILDER=rust:1.95-bookworm

FROM ${BUILDER} AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock README.md ./
COPY migrations migrations
COPY src src
# Naming the target keeps the static flag away from build scripts and macros, which cannot take it.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && mkdir -p /out/data \
    && cp "target/$target/release/qiyuan" /out/

FROM scratch
COPY --from=build /out/qiyuan /qiyuan
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV QIYUAN_LISTEN=0.0.0.0:8080 \
    QIYUAN_DATABASE=sqlite:/data/qiyuan.db \
    SQLITE_TMPDIR=/data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["/qiyuan", "health"]
ENTRYPOINT ["/qiyuan"]
CMD ["serve"]
