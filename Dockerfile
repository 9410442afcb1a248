# The build stage has CmdStan and a compiler. The image gets only what they make.
FROM mambaorg/micromamba:2 AS micromamba

FROM python:3.11-slim-bookworm AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
# wordllama has no wheel for Linux on ARM, so there pip builds it with g++.
RUN apt-get update && apt-get install --yes --no-install-recommends make g++
ENV PATH=/opt/fiveby/venv/bin:$PATH FIVEBY_CACHE=/opt/fiveby/cache PIP_NO_CACHE_DIR=1
WORKDIR /source

# The default build of torch for Linux brings gigabytes of GPU libraries.
COPY constraints.txt .
RUN python -m venv /opt/fiveby/venv \
 && pip install --no-deps --constraint constraints.txt --index-url https://download.pytorch.org/whl/cpu torch

COPY . .
RUN pip install --constraint constraints.txt . \
 && fiveby setup \
 && rm -r "$FIVEBY_CACHE/conda" \
 && chmod -R a+rX /opt/fiveby

FROM python:3.11-slim-bookworm
# tini reaps the children of a model process that was killed. The fonts are for names in charts.
RUN apt-get update && apt-get install --yes --no-install-recommends tini fonts-wqy-microhei fonts-symbola \
 && rm -r /var/lib/apt/lists/* \
 && useradd --create-home --uid 10001 fiveby \
 && install --directory --owner fiveby --mode 700 /data
COPY --from=build /opt/fiveby/venv /opt/fiveby/venv
COPY --from=build --chown=fiveby /opt/fiveby/cache /opt/fiveby/cache
ENV PATH=/opt/fiveby/venv/bin:$PATH FIVEBY_CACHE=/opt/fiveby/cache FIVEBY_HOME=/data
USER fiveby
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=2m --start-period=2m CMD ["fiveby", "health"]
ENTRYPOINT ["tini", "--", "fiveby"]
CMD ["run"]
