"""Where each download lives: its address, pinned to a commit, and its SHA-256."""

_GITHUB = "https://raw.githubusercontent.com"
_SSL_LIB = f"{_GITHUB}/DimBer/SSL_lib/8ca9ca6f595a5da718850f3dcf3607c9ebf51c92"
_ALELAB = f"{_GITHUB}/alelab-upenn/graph-neural-networks/a84a39fabad5378bdcbaad20b5dbcff14b4eebcd"
_COMMUNITIES = f"{_GITHUB}/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31"
_MOLENE = f"{_GITHUB}/bgirault-usc/Molene-Dataset/a32fd4459e8ecaf986477a459b1a50b94dc75ab3"
_PYGSP = f"{_GITHUB}/epfl-lts2/pygsp/4716b12c470c579e3f477f2d1c1d99752c73252d"

FILES = {
    "cora": [
        (
            f"{_SSL_LIB}/graphs/cora_adj.txt",
            "6991154c62c22cbaaea0b6639d6b81078f8c89ca60b5781a8fab781c5278a694",
        ),
        (
            f"{_SSL_LIB}/graphs/cora_label.txt",
            "1a2757314270c49866cc7dcf250f74cd8d993b6bde044f8d6161788149476058",
        ),
    ],
    "citeseer": [
        (
            f"{_SSL_LIB}/graphs/citeseer_adj.txt",
            "684969776f9f081debcec07958c09f9e536c02584b3066e36999171831dd008e",
        ),
        (
            f"{_SSL_LIB}/graphs/citeseer_label.txt",
            "377d8b23488a4f821185e151409436ac7ff6971f1f13db5986b0627b05c389d7",
        ),
    ],
    "pubmed": [
        (
            f"{_SSL_LIB}/graphs/pubmed_adj.txt",
            "a1d4eeb977bcac30e0f6cad3f2d1d06a14a283ec609e1c3e1edeccab1ef5b9e1",
        ),
        (
            f"{_SSL_LIB}/graphs/pubmed_label.txt",
            "94248db9fc81af230ef6dd1044e05e6ef09e8569120c2f74e1eb5ea6adc048f2",
        ),
    ],
    "facebook": [
        (
            f"{_ALELAB}/datasets/facebookEgo/facebookEgo234.pkl",
            "ba53c2f8fe7d17b028b0fadf0f10c0b5551dc9eec8c68bf46c2986e5eb13eb8e",
        )
    ],
    "football": [
        (
            f"{_COMMUNITIES}/raw_graphs/football/football.gml",
            "48bc58e19bf674cc9064e60fe7128f0b95a908e684fed575178f1388ac34e949",
        )
    ],
    "polbooks": [
        (
            f"{_COMMUNITIES}/raw_graphs/polbooks/polbooks.gml",
            "29e2439036fa4e13b478a9d4ceda78b5ab4d4d8252882a7f2b6036b028e34848",
        )
    ],
    "polblogs": [
        (
            f"{_COMMUNITIES}/raw_graphs/polblogs/polblogs.gml",
            "bd83e3dd2397a57d2252cc212524c21fee6708663136898d4ace523224bdc632",
        )
    ],
    "molene": [
        (
            f"{_MOLENE}/Matlab/gsp_molene_data.mat",
            "16ad27be959c32154b9ae01afd993686da8169ea05479f1415f937615379ca78",
        )
    ],
    "minnesota": [
        (
            f"{_PYGSP}/pygsp/data/pointclouds/minnesota.mat",
            "a3cbf534020de2e4cf10fe0d5ba57e903466f5712e757f74e28e0bb91027de08",
        )
    ],
}
