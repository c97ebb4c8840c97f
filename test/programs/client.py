import contextlib
import os
import sys
import traceback

import grpc
import psycopg
import psycopg_pool
import redis
import requests


def web(scheme):
    def connect(host, port, _password):
        url = f"{scheme}://{host}:{port}"
        return lambda path, timeout: requests.get(f"{url}/{path}", timeout=(60, timeout)).raise_for_status()

    return connect


def connect_grpc(host, port, _password):
    channel = grpc.insecure_channel(f"{host}:{port}")
    return lambda method, timeout: channel.unary_unary(f"/shop.Menu/{method}")(method.encode(), timeout=timeout)


def connect_postgresql(host, port, password):
    address = f"host={host} port={port} user=app password={password} dbname=shop"
    connection = psycopg.connect(address, autocommit=True)

    def take(statement, timeout):
        if statement == "POOL":
            pool = psycopg_pool.ConnectionPool(address, min_size=1, max_size=1, open=True)
            return pool.getconn(), pool.getconn(timeout)
        with contextlib.suppress(psycopg.errors.InFailedSqlTransaction):
            connection.execute(f"SET statement_timeout = {round(1000 * timeout)}")
        return connection.execute(statement)

    return take


def connect_redis(host, port, password):
    def take(key, timeout):
        options = {"socket_timeout": timeout, "socket_connect_timeout": 60, "retry": None}
        return redis.Redis(host, int(port), password=password, **options).get(key)

    return take


CONNECT = {
    "http": web("http"),
    "https": web("https"),
    "grpc": connect_grpc,
    "postgresql": connect_postgresql,
    "redis": connect_redis,
}

for line in sys.stdin:
    protocol, host, port, password, timeout_ms, steps = line.rstrip().split(" ", 5)
    *first, last = steps.split(";")
    try:
        take = CONNECT[protocol](host, port, password)
        for step in first:
            with contextlib.suppress(Exception):
                take(step, 60)
        take(last, int(timeout_ms) / 1000)
    except Exception as error:
        print("".join(traceback.format_exception_only(error)), end="")
    print(end="\0", flush=True)
os._exit(0)
