FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home portal

USER portal
WORKDIR /home/portal
ENV DJANGO_SETTINGS_MODULE=portal.production
CMD ["scala40", "serve", "--web-only", "--host", "0.0.0.0"]
