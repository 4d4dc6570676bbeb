"""A class at work on a server, while one client keeps it busy with heavy problems."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import NamedTuple

from serving import ask, connect, exchange


class Solved(NamedTuple):
    problem: dict
    answer: object
    seconds: float


def light_problem(generator):
    data = [[generator.randint(-9, 9) for _ in range(5)] for _ in range(2)]
    return {"method": "pca", "data": data, "samples": "columns"}


def heavy_problem():
    """Within the limits on input, but slow: each entry has five roots with long multiples."""
    generator = random.Random(0)
    entries = {
        (i, j): "+".join(f"{generator.randrange(10**190)}*sqrt({p})" for p in (2, 3, 5, 7, 11))
        for i in range(4)
        for j in range(i, 4)
    }
    data = [[entries[min(i, j), max(i, j)] for j in range(4)] for i in range(4)]
    return {"method": "eigen", "data": data}


def bulky_problem():
    """A short request whose answer has three matrices of four million entries."""
    generator = random.Random(0)
    data = [[generator.randrange(1000) / 100 for _ in range(3)] for _ in range(2000)]
    return {"method": "kpca", "kernel": "rbf", "samples": "rows", "data": data}


def lesson(url, generator, clients=30, problems_each=20):
    """What the students got, and what the heavy client got. All come from one address.

    The students pause between problems, so that they are at work throughout the time limit.
    """
    is_over, heavy = Event(), heavy_problem()

    def hog():
        answers = []
        while not is_over.is_set():
            answers.append(ask(url, "/api/solve", heavy))
        return answers

    def student(seed):
        own, solved = random.Random(seed), []
        with closing(connect(url)) as connection:
            for _ in range(problems_each):
                problem, start = light_problem(own), time.perf_counter()
                answer = exchange(connection, "/api/solve", problem)
                solved.append(Solved(problem, answer, time.perf_counter() - start))
                time.sleep(own.uniform(0, 0.2))
        return solved

    with ThreadPoolExecutor(clients + 1) as threads:
        hogging = threads.submit(hog)
        try:
            seeds = [generator.random() for _ in range(clients)]
            solved = [each for own in threads.map(student, seeds) for each in own]
        finally:
            is_over.set()
        return solved, hogging.result()
