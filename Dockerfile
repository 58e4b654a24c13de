FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.lock ./
RUN python -m venv /opt/vocaltract \
    && /opt/vocaltract/bin/pip install --no-cache-dir --require-hashes --requirement requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY training training
COPY models models
RUN /opt/vocaltract/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/vocaltract /opt/vocaltract
ENV PATH=/opt/vocaltract/bin:$PATH ORT_DISABLE_TELEMETRY=1
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health/ready'); assert c.getresponse().status == 200"]
ENTRYPOINT ["vocaltract"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
