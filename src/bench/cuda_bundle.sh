#!/bin/sh
# Turns the unpacked archive in FOLDER into a bundle for an offline CUDA 13 host: it adds a Java
# runtime and the CUDA libraries of ONNX Runtime's wheel. Run it on Linux x86-64, with a JDK and pip.
set -eu
cd "${1:?usage: cuda_bundle.sh FOLDER}"

jar=$(echo lib/onnxruntime-*.jar)
version=${jar##*-}
version=${version%.jar}
wheels=$(mktemp -d)
trap 'rm -r "$wheels"' EXIT
python3 -m pip download --quiet --no-deps --only-binary=:all: --python-version 3.12 \
  --platform manylinux_2_28_x86_64 --dest "$wheels" "onnxruntime-gpu==$version"
unzip -qj "$wheels"/*.whl '*/libonnxruntime.so*' '*_providers_shared.so' '*_providers_cuda.so' -d native
mv native/libonnxruntime.so.* native/libonnxruntime.so
unzip -qj "$jar" '*/linux-x64/libonnxruntime4j_jni.so' -d native

jlink --strip-debug --no-header-files --no-man-pages --output runtime --add-modules \
  java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.jfr,jdk.unsupported,jdk.zipfs
echo "On the GPU host: python3 src/bench/cuda.py"
