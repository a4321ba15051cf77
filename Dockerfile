FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir -r /src/requirements.txt /src && rm -r /src && useradd mechsite && install -d -o mechsite /data
USER mechsite
ENV MECHSITE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["mechsite", "serve", "--host", "0.0.0.0"]
