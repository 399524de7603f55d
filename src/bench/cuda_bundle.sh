#!/bin/sh
# Writes target/molva-cuda, which runs on an offline CUDA 13 host with no Java: the archive, a Java
# runtime, and the CUDA libraries of ONNX Runtime's wheel. It needs Linux x86-64, a JDK and pip.
set -eu
cd "$(dirname "$0")/../.."
bundle=target/molva-cuda
parts=target/cuda-parts
rm -rf "$bundle" "$parts" target/molva-*.tar.gz
mkdir -p "$bundle"

./mvnw -q -B -Dquick -Dmaven.test.skip -Parchive package
tar -C "$bundle" --strip-components=1 -xzf target/molva-*.tar.gz

version=$(sed -n 's,.*<onnxruntime.version>\(.*\)<.*,\1,p' pom.xml)
python3 -m pip download --quiet --no-deps --only-binary=:all: --python-version 3.12 \
  --platform manylinux_2_28_x86_64 --dest "$parts" "onnxruntime-gpu==$version"
unzip -qj "$parts"/*.whl '*/libonnxruntime.so*' '*_providers_shared.so' '*_providers_cuda.so' \
  -d "$bundle/native"
mv "$bundle"/native/libonnxruntime.so.* "$bundle/native/libonnxruntime.so"
# The CPU jar's bridge to Java is compiled without CUDA.
./mvnw -q -B dependency:copy -DoutputDirectory="$parts" \
  -Dartifact="com.microsoft.onnxruntime:onnxruntime_gpu:$version"
unzip -qj "$parts"/*.jar '*/linux-x64/libonnxruntime4j_jni.so' -d "$bundle/native"
rm -r "$parts"

jlink --strip-debug --no-header-files --no-man-pages --output "$bundle/runtime" --add-modules \
  java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.jfr,jdk.unsupported,jdk.zipfs
echo "Copy $bundle to the GPU host, and there run: python3 src/bench/cuda.py"
