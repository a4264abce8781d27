# From the top of the repository:
#   docker build -f docker/Dockerfile -t wireframe .
#   docker build -f docker/Dockerfile -t wireframe:cad --target cad .    also reads STEP and IGES

# Any Debian or Ubuntu image. It only builds: the result holds the programs and their libraries alone.
ARG BASE=debian:bookworm-slim
ARG MICROMAMBA=mambaorg/micromamba:2

# Debian 12 has no GCC 16, so it comes from conda-forge.
FROM ${MICROMAMBA} AS compiler
USER root
RUN micromamba create --yes --quiet --prefix /opt/gcc --override-channels --channel conda-forge gxx=16

FROM ${BASE} AS build
COPY --from=compiler /opt/gcc /opt/gcc
ENV CC="/opt/gcc/bin/gcc --sysroot=/" CXX="/opt/gcc/bin/g++ --sysroot=/"
# The rules alone name the packages, so that a change of the source does not install them again.
WORKDIR /rules
COPY Makefile ./
COPY src/*/*.mk src/all/
RUN apt-get update && apt-get install -y --no-install-recommends make libunistring-dev && make deps
WORKDIR /source
COPY . .
# libmicrohttpd brings GnuTLS, which is never used. Its static archives add 2 MB less to the image.
ARG HTTP_LIBS="-l:libmicrohttpd.a -l:libgnutls.a -l:libidn2.a -l:libunistring.a \
    -lp11-kit -ltasn1 -lhogweed -lnettle -lgmp"
# The image has the compiler's C++ library in any case.
ENV DRACO_RUNTIME=""
# ldd does not show the module that iconv loads for text in UTF-16.
RUN make -j"$(nproc)" build/wireframe \
    && docker/gather.sh /image build/wireframe build/wireframe-draco \
    && cp --parents /usr/lib/*/gconv/gconv-modules /usr/lib/*/gconv/UTF-16.so /image \
    && cp src/packaging/credits.txt /image

FROM scratch AS plain
COPY --from=build /image /
USER 65532:65532
ENV WIREFRAME_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/wireframe", "health"]
ENTRYPOINT ["/wireframe"]
CMD ["serve"]

FROM build AS build-cad
RUN make -j"$(nproc)" deps cad \
    && docker/gather.sh /add-on build/wireframe-step build/wireframe-iges

FROM plain AS cad
COPY --from=build-cad /add-on /

# The last stage is what a build without --target gives.
FROM plain
