import karateclub
from exchange import serve


def choose(method, given, seed):
    if method == "hope":
        return karateclub.HOPE(128, seed)
    if method == "grarep":
        return karateclub.GraRep(128 // given["steps"], order=given["steps"], seed=seed)
    if method == "line":
        return karateclub.SecondOrderLINE(128, given["epochs"], verbose=False, seed=seed)
    walks = given["walks"], given["length"]
    fit = {"window_size": given["window"], "epochs": given["epochs"], "workers": 1, "seed": seed}
    if method == "deepwalk":
        return karateclub.DeepWalk(*walks, **fit)
    return karateclub.Node2Vec(*walks, given["p"], given["q"], **fit)


def embed(graph, method, given, seed):
    model = choose(method, given, seed)
    model.fit(graph)
    return model.get_embedding()


serve("karateclub", embed)
