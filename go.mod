module cratemill

go 1.26.0
