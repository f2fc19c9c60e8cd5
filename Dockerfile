FROM python:3.14-slim

# The dependencies are several gigabytes and change seldom, so they get a layer of their own.
ENV UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml constraints.txt ./
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --constraint constraints.txt --requirement pyproject.toml
COPY . .
RUN uv pip install --system --no-cache --no-deps .

# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home politigraph && install --directory --owner politigraph /data /cache
USER politigraph
WORKDIR /data
ENV POLITIGRAPH_HOME=/data POLITIGRAPH_CACHE=/cache HF_HOME=/cache/huggingface

EXPOSE 8000
ENTRYPOINT ["politigraph"]
CMD ["serve", "--host", "0.0.0.0"]
