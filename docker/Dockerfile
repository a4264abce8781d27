# From the top of the repository:  docker build -f docker/Dockerfile -t wireframe .

# Any Debian or Ubuntu image. It only builds: the result holds the program and its libraries alone.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY Makefile ./
RUN apt-get update && apt-get install -y --no-install-recommends make && make deps
COPY . .
RUN make -j"$(nproc)" build/wireframe \
    && install -D --strip build/wireframe /image/wireframe \
    && cp --dereference --parents $(ldd build/wireframe | grep -o '/[^ ]*') /image

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENV WIREFRAME_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/wireframe", "health"]
ENTRYPOINT ["/wireframe"]
CMD ["serve"]
