ARG BASE=python:3.14-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1
COPY requirements.txt /src/
RUN python3 -m venv /opt/gbviz \
    && /opt/gbviz/bin/pip install -r /src/requirements.txt xgboost-cpu==3.4.1
COPY . /src
RUN /opt/gbviz/bin/pip install --no-deps /src

FROM ${BASE}
# numba keys its cache by processor model; "generic" lets kernels built here load on any host.
ENV PATH=/opt/gbviz/bin:$PATH NUMBA_CACHE_DIR=/home/gbviz/kernels NUMBA_CPU_NAME=generic
RUN useradd --create-home --uid 10001 gbviz
COPY --from=build /opt/gbviz /opt/gbviz
USER 10001
WORKDIR /home/gbviz
RUN python -c "from gbviz.models.warm_up import compile_kernels; compile_kernels()"

EXPOSE 8501
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "\
import os, http.client as http; \
server = http.HTTPConnection('127.0.0.1', 8501); \
path = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/') + '/_stcore/health'; \
server.request('GET', '/' + path.lstrip('/')); \
assert server.getresponse().read() == b'ok'"]
CMD ["gbviz", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
