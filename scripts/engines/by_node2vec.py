from exchange import serve
from node2vec import Node2Vec


def embed(graph, method, given, seed):
    walks = {"walk_length": given["length"], "num_walks": given["walks"], "seed": seed}
    walker = Node2Vec(graph, 128, p=given["p"], q=given["q"], quiet=True, **walks)
    model = walker.fit(window=given["window"], epochs=given["epochs"], min_count=1, seed=seed)
    return model.wv[[str(node) for node in range(len(graph))]]


serve("node2vec", embed)
