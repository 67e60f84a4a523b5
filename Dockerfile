FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY server server
COPY shared shared
COPY clients/python clients/python
COPY clients/studio clients/studio
COPY clients/js/src clients/js/src
RUN python -m venv /opt/warhost \
    && /opt/warhost/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --create-home warhost \
    && install --directory --owner warhost --group warhost /data /cache
COPY --from=build /opt/warhost /opt/warhost
# Kernels are compiled for the processor that runs them, so they cannot be built into the image.
ENV PATH=/opt/warhost/bin:$PATH \
    WARHOST_HOST=0.0.0.0 \
    WARHOST_PORT=8000 \
    WARHOST_DATA=/data \
    WARHOST_CACHE=/cache
USER 10001:10001
EXPOSE 8000
# Nothing answers during the first compile. A standby is healthy, though it is not ready.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["python", "-c", \
    "import http.client, os; link = http.client.HTTPConnection('127.0.0.1', int(os.environ['WARHOST_PORT']), timeout=4); link.request('GET', '/healthz'); raise SystemExit(link.getresponse().status != 200)"]
ENTRYPOINT ["warhost"]
CMD ["serve"]
