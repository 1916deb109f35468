version: 1
title: Total
reference: reference.py
