package main

const defaultConfig = "cratemill.json"
