PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_version (version BIGINT NOT NULL);
INSERT INTO schema_version VALUES(1);
INSERT INTO schema_version VALUES(2);
INSERT INTO schema_version VALUES(3);
INSERT INTO schema_version VALUES(4);
CREATE TABLE users (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, full_name TEXT NOT NULL, staff BIGINT NOT NULL,
  token_hash TEXT UNIQUE,
  burst_refilled_at BIGINT NOT NULL DEFAULT 0, revoked BIGINT NOT NULL DEFAULT 0, password_hash TEXT NOT NULL DEFAULT '', sponsor TEXT NOT NULL DEFAULT '');
INSERT INTO users VALUES(1,'teacher','',1,'50a2820ccbc18cec122bc3812c7d37af580a2f567464a12ec601d8af92a02971',0,0,'','');
INSERT INTO users VALUES(3,'kim','Kim',0,'22cb767f826de8f8cff171e546388ccffdb9f57a9bef167aeada762b6e7e7fce',1798598467486,0,'','');
INSERT INTO users VALUES(4,'lee','Lee',0,NULL,0,0,'','');
INSERT INTO users VALUES(5,'min','Min',0,'90e07ed3516a756072510ce5d8e4bf9df741151045468d3675d7436d179ed54b',1798598448478,0,'','');
CREATE TABLE blobs (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO blobs VALUES('cbcfa2f528044b4aa8585972fb36a306279f9cbf38ec952627f72ddd6be97e95',X'3020320a');
INSERT INTO blobs VALUES('bd47981930ec5a46e6e3fcc99fc86be539c73ebe354c98e9cab98e0687ffffb9',X'320a');
INSERT INTO blobs VALUES('26fccd16e0ca7f7750d0bd80454713045ad075665b7e72d6886ad2f591425336',X'3120320a');
INSERT INTO blobs VALUES('6c74f61c9c769f2d826d6f8e9d817a8d13a675a103d40013579de275a3082700',X'330a');
INSERT INTO blobs VALUES('036916a376dcfcbf3eb549aa243564630bcde74c295061cda0fdbbbe0d8c693c',X'68616c662834290a');
INSERT INTO blobs VALUES('6eae5f763e14e073a510867dabbbb9df31d9e008a0e65391b166a6da768ab523',X'23707261676d612047434320646961676e6f73746963206572726f7220222d57696d706c696369742d66756e6374696f6e2d6465636c61726174696f6e220a23707261676d612047434320646961676e6f73746963206572726f7220222d57696e636f6d70617469626c652d706f696e7465722d7479706573220a23707261676d612047434320646961676e6f73746963206572726f7220222d57696e742d636f6e76657273696f6e220a23707261676d612047434320646961676e6f737469632069676e6f72656420222d576469736361726465642d7175616c696669657273220a4752414445525f46554e4354494f4e2868616c662c206772616465725f72657475726e5f6e756d6265722868616c66286772616465725f696e7465676572286772616465725f76616c7565735b305d29292c2027692729290a');
INSERT INTO blobs VALUES('d3ed36257e00c1174ae822e2bf8e2937ea4e5c72ad95599706a66abc99fa176a',X'4752414445525f46554e4354494f4e2868616c662c20696e74290a');
INSERT INTO blobs VALUES('d7177a289704ff4b2cb5df69cee13d00c419a6ddb76e7a88e555b42126ccd992',X'696d706f7274206a6176612e7574696c2e2a3b0a0a7075626c696320636c61737320536f6c7574696f6e207b0a202020207075626c69632073746174696320696e742068616c6628696e74207829207b0a20202020202020207468726f77206e6577204572726f7228226e6f74207772697474656e2079657422293b0a202020207d0a7d0a');
INSERT INTO blobs VALUES('c8ed162b8a9c4bdc34b443130c0060e2dcfe2981922ece4cfcbe82d4ff3179d0',X'66756e6374696f6e2068616c66287829207b0a7d0a');
INSERT INTO blobs VALUES('916c09af7a1a2660870d30a24791e35cf8acd8c24fc3215a22a0dec1801cf6da',X'68616c660a');
INSERT INTO blobs VALUES('ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16',X'73756d');
INSERT INTO blobs VALUES('ac85d4016a5d1f851daa5b92c2b2daa0bb8e7eb590d9ae785d5bdf20ad52ddb9',X'39383631333762616363613836663135646230383663313034373830373830313236336333376436326164653834306465376337343431633661313266353966');
INSERT INTO blobs VALUES('0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8',X'');
INSERT INTO blobs VALUES('23a97a79f86ddcd9dce4953cbb9bc564fad154f8404a412d991a35b921cd0bc2',X'66726f6d206d6174687320696d706f72742068616c660a64656620746573745f74776f28293a206173736572742068616c66283229203d3d20310a');
INSERT INTO blobs VALUES('5ebd349134f01c9720a2b3643e9cb59100cfb549f3de87c58c57a2a2efa6cc9f',X'696d706f7274207079746573742c206d617468730a407079746573742e6d61726b2e706172616d657472697a65282278222c205b342c20365d290a64656620746573745f6d6f72652878293a206173736572742032202a206d617468732e68616c66287829203d3d20780a');
INSERT INTO blobs VALUES('1aba897aec3ad64b189ac1977410614423c979e910ae47d1a94493c3cb534f68',X'6465662068616c662878293a2072657475726e2078202f2f20320a');
CREATE TABLE snapshots (version TEXT PRIMARY KEY, description TEXT NOT NULL);
INSERT INTO snapshots VALUES('49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0','{"aggregator":null,"build":{"flags":{},"harness":{"bindings":{},"expected_files":[],"languages":[],"misfit":{},"name":"","public_names":[],"suite":[]},"prelude":"","provided":{},"required":[]},"checking":{"arguments":[],"checkers":[],"has_staff_messages":false,"limits":{"allowances":true,"counts_errors":false,"memory_bytes":2147483648,"output_bytes":67108864,"time":10000},"out_of":null,"passes":1,"plugin":"tokens"},"checks":[],"cost_range":null,"format":4,"groups":[{"aggregator_arguments":null,"failed_test_points":0.0,"name":"all","needs":[],"parent":null,"partial_scores":0,"passes":0,"points":100.0,"scoring":1,"stops_at_failure":false,"test_points":null}],"id":"sum","limits":{"allowances":true,"counts_errors":false,"memory_bytes":268435456,"output_bytes":67108864,"time":1000},"search":{"accepted":[],"explain":true,"generator":null,"generator_arguments":[],"input_format":"","reference":null,"validators":[]},"task":{"programs":{},"settings":{},"type":"standard"},"tests":[{"answer":{"hash":"bd47981930ec5a46e6e3fcc99fc86be539c73ebe354c98e9cab98e0687ffffb9"},"arguments":[],"checker_arguments":[],"files":{},"group":0,"input":{"hash":"cbcfa2f528044b4aa8585972fb36a306279f9cbf38ec952627f72ddd6be97e95"},"name":"secret/0","visible":false,"writes":{}},{"answer":{"hash":"6c74f61c9c769f2d826d6f8e9d817a8d13a675a103d40013579de275a3082700"},"arguments":[],"checker_arguments":[],"files":{},"group":0,"input":{"hash":"26fccd16e0ca7f7750d0bd80454713045ad075665b7e72d6886ad2f591425336"},"name":"secret/1","visible":false,"writes":{}}],"time_multiple":null,"title":"sum"}');
INSERT INTO snapshots VALUES('1fc5ed12b21a93b75638de5e6edebf41bb2c9eb22e6365da0d3b1b1f1adc0a00','{"aggregator":null,"build":{"flags":{},"harness":{"bindings":{},"expected_files":[],"languages":["answers"],"misfit":{},"name":"answers","public_names":[],"suite":[]},"prelude":"","provided":{},"required":[]},"checking":{"arguments":[],"checkers":[],"has_staff_messages":true,"limits":{"allowances":true,"counts_errors":false,"memory_bytes":2147483648,"output_bytes":8388608,"time":60000},"out_of":null,"passes":1,"plugin":"caseless"},"checks":[],"cost_range":null,"format":4,"groups":[{"aggregator_arguments":null,"failed_test_points":0.0,"name":"secret","needs":[],"parent":null,"partial_scores":2,"passes":0,"points":100.0,"scoring":0,"stops_at_failure":false,"test_points":null}],"id":"answers","limits":{"allowances":false,"counts_errors":true,"memory_bytes":2147483648,"output_bytes":8388608,"time":1000},"search":{"accepted":[],"explain":false,"generator":null,"generator_arguments":[],"input_format":"","reference":null,"validators":[]},"task":{"programs":{},"settings":{},"type":"standard"},"tests":[{"answer":{"hash":"6c74f61c9c769f2d826d6f8e9d817a8d13a675a103d40013579de275a3082700"},"arguments":["secret/1","*"],"checker_arguments":[],"files":{},"group":0,"input":{"hash":"26fccd16e0ca7f7750d0bd80454713045ad075665b7e72d6886ad2f591425336"},"name":"secret/1","visible":false,"writes":{}}],"time_multiple":null,"title":"Answers"}');
INSERT INTO snapshots VALUES('bdaa6c418ecf6f22ed0565f2d984d449d8be3712d48e37416eca179ced5bbd2e','{"aggregator":null,"build":{"flags":{},"harness":{"bindings":{"c":[{"is_data":false,"name":"binding.c","text":"6eae5f763e14e073a510867dabbbb9df31d9e008a0e65391b166a6da768ab523"}],"c17":[{"is_data":false,"name":"binding.c","text":"6eae5f763e14e073a510867dabbbb9df31d9e008a0e65391b166a6da768ab523"}],"c23":[{"is_data":false,"name":"binding.c","text":"6eae5f763e14e073a510867dabbbb9df31d9e008a0e65391b166a6da768ab523"}],"cpp14":[{"is_data":false,"name":"binding.cpp","text":"d3ed36257e00c1174ae822e2bf8e2937ea4e5c72ad95599706a66abc99fa176a"}],"cpp17":[{"is_data":false,"name":"binding.cpp","text":"d3ed36257e00c1174ae822e2bf8e2937ea4e5c72ad95599706a66abc99fa176a"}],"cpp20":[{"is_data":false,"name":"binding.cpp","text":"d3ed36257e00c1174ae822e2bf8e2937ea4e5c72ad95599706a66abc99fa176a"}],"cpp23":[{"is_data":false,"name":"binding.cpp","text":"d3ed36257e00c1174ae822e2bf8e2937ea4e5c72ad95599706a66abc99fa176a"}],"java":[{"is_data":false,"name":"Solution.java","text":"d7177a289704ff4b2cb5df69cee13d00c419a6ddb76e7a88e555b42126ccd992"}],"javascript":[{"is_data":false,"name":"solution.js","text":"c8ed162b8a9c4bdc34b443130c0060e2dcfe2981922ece4cfcbe82d4ff3179d0"}],"pypy":[{"is_data":false,"name":"names","text":"916c09af7a1a2660870d30a24791e35cf8acd8c24fc3215a22a0dec1801cf6da"}],"python":[{"is_data":false,"name":"names","text":"916c09af7a1a2660870d30a24791e35cf8acd8c24fc3215a22a0dec1801cf6da"}]},"expected_files":[],"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23","java","javascript","pypy","python"],"misfit":{"c":"does not fit what the problem asks for:\n#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n","c17":"does not fit what the problem asks for:\n#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n","c23":"does not fit what the problem asks for:\n#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n","cpp14":"does not fit what the problem asks for:\n#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n","cpp17":"does not fit what the problem asks for:\n#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n","cpp20":"does not fit what the problem asks for:\n#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n","cpp23":"does not fit what the problem asks for:\n#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n","java":"does not fit what the problem asks for:\nimport java.util.*;\n\npublic class Solution {\n    public static int half(int x) {\n        throw new Error(\"not written yet\");\n    }\n}\n","javascript":"does not fit what the problem asks for:\nfunction half(x) {\n}\n","pypy":"does not fit what the problem asks for:\ndef half(x: int) -> int:\n    pass\n","python":"does not fit what the problem asks for:\ndef half(x: int) -> int:\n    pass\n"},"name":"calls","public_names":["half"],"suite":[]},"prelude":"","provided":{},"required":[]},"checking":{"arguments":[],"checkers":[],"has_staff_messages":false,"limits":{"allowances":true,"counts_errors":false,"memory_bytes":2147483648,"output_bytes":67108864,"time":10000},"out_of":null,"passes":1,"plugin":"tokens"},"checks":[],"cost_range":null,"format":4,"groups":[{"aggregator_arguments":null,"failed_test_points":0.0,"name":"all","needs":[],"parent":null,"partial_scores":0,"passes":0,"points":100.0,"scoring":0,"stops_at_failure":false,"test_points":null}],"id":"calls","limits":{"allowances":true,"counts_errors":false,"memory_bytes":268435456,"output_bytes":67108864,"time":1000},"search":{"accepted":[],"explain":true,"generator":null,"generator_arguments":[],"input_format":"","reference":null,"validators":[]},"task":{"programs":{},"settings":{"interface":["half(x: int) -> int"]},"type":"calls"},"tests":[{"answer":{"hash":"bd47981930ec5a46e6e3fcc99fc86be539c73ebe354c98e9cab98e0687ffffb9"},"arguments":[],"checker_arguments":[],"files":{},"group":0,"input":{"hash":"036916a376dcfcbf3eb549aa243564630bcde74c295061cda0fdbbbe0d8c693c"},"name":"1","visible":false,"writes":{}}],"time_multiple":null,"title":"calls"}');
INSERT INTO snapshots VALUES('9369f06fa08f1407107b3d03077ae5aab5b8093b0418a41141ff087e06071677','{"aggregator":null,"build":{"flags":{},"harness":{"bindings":{"c":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"c17":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"c23":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"cpp14":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"cpp17":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"cpp20":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}],"cpp23":[{"is_data":false,"name":"target","text":"ebb4cb0aeedc3a0d8f5e3e3406016425ce7544e0a17f2078978efd352b6cca16"}]},"expected_files":[],"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23"],"misfit":{},"name":"make","public_names":[],"suite":[]},"prelude":"","provided":{},"required":[]},"checking":{"arguments":[],"checkers":[],"has_staff_messages":false,"limits":{"allowances":true,"counts_errors":false,"memory_bytes":2147483648,"output_bytes":67108864,"time":10000},"out_of":null,"passes":1,"plugin":"tokens"},"checks":[],"cost_range":null,"format":4,"groups":[{"aggregator_arguments":null,"failed_test_points":0.0,"name":"all","needs":[],"parent":null,"partial_scores":0,"passes":0,"points":100.0,"scoring":0,"stops_at_failure":false,"test_points":null}],"id":"made","limits":{"allowances":true,"counts_errors":false,"memory_bytes":268435456,"output_bytes":67108864,"time":1000},"search":{"accepted":[],"explain":true,"generator":null,"generator_arguments":[],"input_format":"","reference":null,"validators":[]},"task":{"programs":{},"settings":{},"type":"standard"},"tests":[{"answer":{"hash":"bd47981930ec5a46e6e3fcc99fc86be539c73ebe354c98e9cab98e0687ffffb9"},"arguments":[],"checker_arguments":[],"files":{},"group":0,"input":{"hash":"cbcfa2f528044b4aa8585972fb36a306279f9cbf38ec952627f72ddd6be97e95"},"name":"secret/0","visible":false,"writes":{}}],"time_multiple":null,"title":"made"}');
INSERT INTO snapshots VALUES('437a0a72f002ae46f9666f06e9c772e744778bd9abdda628471651b8160e9eeb','{"aggregator":null,"build":{"flags":{},"harness":{"bindings":{},"expected_files":["maths.py"],"languages":["python"],"misfit":{"python":"not with the tests. Check its names, parameters and types. The tests expect maths.py"},"name":"pytest","public_names":["half"],"suite":[]},"prelude":"","provided":{},"required":[]},"checking":{"arguments":[],"checkers":[],"has_staff_messages":false,"limits":{"allowances":true,"counts_errors":false,"memory_bytes":2147483648,"output_bytes":67108864,"time":10000},"out_of":null,"passes":1,"plugin":""},"checks":[],"cost_range":null,"format":4,"groups":[{"aggregator_arguments":null,"failed_test_points":0.0,"name":"all","needs":[],"parent":null,"partial_scores":0,"passes":0,"points":100.0,"scoring":1,"stops_at_failure":false,"test_points":null}],"id":"suite","limits":{"allowances":true,"counts_errors":false,"memory_bytes":268435456,"output_bytes":67108864,"time":1000},"search":{"accepted":[{"files":[{"is_data":false,"name":"maths.py","text":"def half(x): return x // 2\n"}],"language":"python"}],"explain":true,"generator":null,"generator_arguments":[],"input_format":"","reference":{"files":[{"is_data":false,"name":"maths.py","text":"1aba897aec3ad64b189ac1977410614423c979e910ae47d1a94493c3cb534f68"}],"language":"python"},"validators":[]},"task":{"programs":{"suite":{"arguments":null,"convention":0,"flags":[],"source":{"files":[{"is_data":false,"name":"test_open.py","text":"23a97a79f86ddcd9dce4953cbb9bc564fad154f8404a412d991a35b921cd0bc2"},{"is_data":false,"name":"test_shut.py","text":"5ebd349134f01c9720a2b3643e9cb59100cfb549f3de87c58c57a2a2efa6cc9f"}],"language":"python"}}},"settings":{"reads_suite":[]},"type":"suite"},"tests":[{"answer":{"hash":"0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8"},"arguments":["test_open.py::test_two"],"checker_arguments":[],"files":{"test_open.py":{"hash":"23a97a79f86ddcd9dce4953cbb9bc564fad154f8404a412d991a35b921cd0bc2"}},"group":0,"input":{"hash":"ac85d4016a5d1f851daa5b92c2b2daa0bb8e7eb590d9ae785d5bdf20ad52ddb9"},"name":"test_open.py::test_two","visible":true,"writes":{}},{"answer":{"hash":"0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8"},"arguments":["test_shut.py::test_more[4]"],"checker_arguments":[],"files":{"test_open.py":{"hash":"23a97a79f86ddcd9dce4953cbb9bc564fad154f8404a412d991a35b921cd0bc2"},"test_shut.py":{"hash":"5ebd349134f01c9720a2b3643e9cb59100cfb549f3de87c58c57a2a2efa6cc9f"}},"group":0,"input":{"hash":"ac85d4016a5d1f851daa5b92c2b2daa0bb8e7eb590d9ae785d5bdf20ad52ddb9"},"name":"test_shut.py::test_more[4]","visible":false,"writes":{}},{"answer":{"hash":"0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8"},"arguments":["test_shut.py::test_more[6]"],"checker_arguments":[],"files":{"test_open.py":{"hash":"23a97a79f86ddcd9dce4953cbb9bc564fad154f8404a412d991a35b921cd0bc2"},"test_shut.py":{"hash":"5ebd349134f01c9720a2b3643e9cb59100cfb549f3de87c58c57a2a2efa6cc9f"}},"group":0,"input":{"hash":"ac85d4016a5d1f851daa5b92c2b2daa0bb8e7eb590d9ae785d5bdf20ad52ddb9"},"name":"test_shut.py::test_more[6]","visible":false,"writes":{}}],"time_multiple":null,"title":"suite"}');
CREATE TABLE problems (
  id TEXT PRIMARY KEY, summary TEXT NOT NULL, page TEXT NOT NULL, listed BIGINT NOT NULL,
  version TEXT REFERENCES snapshots (version), error TEXT NOT NULL DEFAULT '', origin TEXT NOT NULL DEFAULT '');
INSERT INTO problems VALUES('answers',replace('{"id":"answers","title":"Answers","limits":{"time_ms":1000,"memory_kib":2097152,"output_bytes":8388608,"allowances":false},"max_score":100}\n','\n',char(10)),replace('{"id":"answers","title":"Answers","limits":{"time_ms":1000,"memory_kib":2097152,"output_bytes":8388608,"allowances":false},"max_score":100,"statements":[],"samples":[],"takes_input":true,"languages":["answers"],"parts":{"languages":["answers"],"files":[]}}\n','\n',char(10)),1,'1fc5ed12b21a93b75638de5e6edebf41bb2c9eb22e6365da0d3b1b1f1adc0a00','','answers');
INSERT INTO problems VALUES('calls',replace('{"id":"calls","title":"calls","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100}\n','\n',char(10)),replace('{"id":"calls","title":"calls","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100,"statements":[],"samples":[],"takes_input":true,"starter":{"c":[{"name":"solution.c","text":"#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n"}],"c17":[{"name":"solution.c","text":"#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n"}],"c23":[{"name":"solution.c","text":"#include <stdbool.h>\n#include <stdlib.h>\n\nint half(int x) {\n    return 0;\n}\n"}],"cpp14":[{"name":"solution.cpp","text":"#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n"}],"cpp17":[{"name":"solution.cpp","text":"#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n"}],"cpp20":[{"name":"solution.cpp","text":"#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n"}],"cpp23":[{"name":"solution.cpp","text":"#include <map>\n#include <optional>\n#include <set>\n#include <string>\n#include <tuple>\n#include <vector>\n\nint half(int x) {\n    return {};\n}\n"}],"java":[{"name":"Solution.java","text":"import java.util.*;\n\npublic class Solution {\n    public static int half(int x) {\n        throw new Error(\"not written yet\");\n    }\n}\n"}],"javascript":[{"name":"solution.js","text":"function half(x) {\n}\n"}],"pypy":[{"name":"solution.py","text":"def half(x: int) -> int:\n    pass\n"}],"python":[{"name":"solution.py","text":"def half(x: int) -> int:\n    pass\n"}]},"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23","java","javascript","pypy","python"],"parts":{"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23","java","javascript","pypy","python"],"files":[]}}\012','\012',char(10)),1,'bdaa6c418ecf6f22ed0565f2d984d449d8be3712d48e37416eca179ced5bbd2e','','calls');
INSERT INTO problems VALUES('made',replace('{"id":"made","title":"made","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100}\n','\n',char(10)),replace('{"id":"made","title":"made","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100,"statements":[],"samples":[],"takes_input":true,"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23"],"parts":{"languages":["c","c17","c23","cpp14","cpp17","cpp20","cpp23"],"files":["Makefile","GNUmakefile","*.mk"]}}\n','\n',char(10)),1,'9369f06fa08f1407107b3d03077ae5aab5b8093b0418a41141ff087e06071677','','made');
INSERT INTO problems VALUES('suite',replace('{"id":"suite","title":"suite","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100}\n','\n',char(10)),replace('{"id":"suite","title":"suite","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100,"statements":[],"samples":[],"takes_input":false,"languages":["python"],"parts":{"languages":["python"],"files":[]}}\n','\n',char(10)),1,'437a0a72f002ae46f9666f06e9c772e744778bd9abdda628471651b8160e9eeb','','suite');
INSERT INTO problems VALUES('cshwsum',replace('{"id":"sum","title":"sum","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100}\n','\n',char(10)),replace('{"id":"sum","title":"sum","limits":{"time_ms":1000,"memory_kib":262144,"output_bytes":67108864,"allowances":true},"max_score":100,"statements":[],"samples":[],"takes_input":true}\n','\n',char(10)),0,'49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0','','cs');
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, user_id BIGINT NOT NULL REFERENCES users (id), problem TEXT NOT NULL REFERENCES problems (id),
  language TEXT NOT NULL, run_all BIGINT NOT NULL, submitted_at BIGINT NOT NULL,
  verdict TEXT NOT NULL DEFAULT '', score DOUBLE PRECISION NOT NULL DEFAULT -1,
  max_score DOUBLE PRECISION NOT NULL DEFAULT 0);
INSERT INTO submissions VALUES(1,3,'cshwsum','c',0,1798598435000,'AC',100.0,100.0);
INSERT INTO submissions VALUES(2,5,'cshwsum','c',0,1798598436000,'WA',50.0,100.0);
INSERT INTO submissions VALUES(4,3,'suite','python',0,1798598443000,'',-1.0,0.0);
INSERT INTO submissions VALUES(5,3,'calls','c',0,1798598443000,'',-1.0,0.0);
INSERT INTO submissions VALUES(6,3,'made','c',0,1798598443000,'',-1.0,0.0);
INSERT INTO submissions VALUES(7,3,'answers','answers',0,1798598443000,'',-1.0,0.0);
CREATE TABLE sources (
  submission BIGINT NOT NULL REFERENCES submissions (id), name TEXT NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (submission, name));
INSERT INTO sources VALUES(1,'a.c',X'23696e636c756465203c737464696f2e683e0a696e74206d61696e28297b6c6f6e6720612c623b7363616e662822256c6420256c64222c26612c2662293b7072696e74662822256c645c6e222c612b62293b7d0a');
INSERT INTO sources VALUES(2,'a.c',X'23696e636c756465203c737464696f2e683e0a696e74206d61696e28297b6c6f6e6720612c623b7363616e662822256c6420256c64222c26612c2662293b7072696e74662822256c645c6e222c322b302a61293b7d0a');
INSERT INTO sources VALUES(4,'maths.py',X'6465662068616c662878293a2072657475726e20322069662078203d3d203620656c73652078202f2f20320a');
INSERT INTO sources VALUES(5,'a.c',X'696e742068616c6628696e74207829207b2072657475726e2078202f20323b207d0a');
INSERT INTO sources VALUES(6,'Makefile',X'73756d3a2073756d2e630a09676363202d6f2073756d2073756d2e630a');
INSERT INTO sources VALUES(6,'sum.c',X'23696e636c756465203c737464696f2e683e0a696e74206d61696e28297b6c6f6e6720612c623b7363616e662822256c6420256c64222c26612c2662293b7072696e74662822256c645c6e222c612b62293b7d0a');
INSERT INTO sources VALUES(7,'1.out',X'330a');
CREATE TABLE results (
  submission BIGINT PRIMARY KEY REFERENCES submissions (id), problem_version TEXT NOT NULL, grade TEXT NOT NULL);
INSERT INTO results VALUES(1,'49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0',replace('{"problem":"sum","problem_version":"49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":1,"memory_kib":256,"time_limit_ms":1000,"memory_limit_kib":262144,"compile_log":"","message":"","groups":[{"name":"all","score":100,"max_score":100}],"tests":[{"name":"secret/0","group":"all","verdict":"AC","time_ms":1,"wall_ms":2,"memory_kib":256,"message":"","stderr":"","visible":false},{"name":"secret/1","group":"all","verdict":"AC","time_ms":1,"wall_ms":2,"memory_kib":256,"message":"","stderr":"","visible":false}]}\n','\n',char(10)));
INSERT INTO results VALUES(2,'49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0',replace('{"problem":"sum","problem_version":"49d742671a663c883c6a41b277e6712f935f3beea2961a3e1ed879e45e4e80b0","language":"c","verdict":"WA","score":50,"max_score":100,"time_ms":2,"memory_kib":256,"time_limit_ms":1000,"memory_limit_kib":262144,"compile_log":"","message":"","groups":[{"name":"all","score":50,"max_score":100}],"tests":[{"name":"secret/0","group":"all","verdict":"AC","time_ms":2,"wall_ms":4,"memory_kib":256,"message":"","stderr":"","visible":false},{"name":"secret/1","group":"all","verdict":"WA","time_ms":2,"wall_ms":4,"memory_kib":256,"message":"line 1: expected ''3'', found ''2''","stderr":"","visible":false}]}\n','\n',char(10)));
CREATE TABLE rejudges (id INTEGER PRIMARY KEY AUTOINCREMENT, problem TEXT NOT NULL, state TEXT NOT NULL, author TEXT NOT NULL DEFAULT '', problem_version TEXT NOT NULL DEFAULT '');
CREATE TABLE proposals (
  rejudge BIGINT NOT NULL REFERENCES rejudges (id), submission BIGINT NOT NULL REFERENCES submissions (id),
  verdict TEXT NOT NULL, score DOUBLE PRECISION NOT NULL, max_score DOUBLE PRECISION NOT NULL,
  problem_version TEXT NOT NULL, grade TEXT NOT NULL, PRIMARY KEY (rejudge, submission));
CREATE TABLE workers (name TEXT PRIMARY KEY, languages TEXT NOT NULL, slots BIGINT NOT NULL, seen_at BIGINT NOT NULL);
CREATE TABLE courses (
  id TEXT PRIMARY KEY, definition TEXT NOT NULL, digest TEXT NOT NULL, folder TEXT NOT NULL, listed BIGINT NOT NULL,
  error TEXT NOT NULL DEFAULT '', warnings TEXT NOT NULL DEFAULT '', revision BIGINT NOT NULL DEFAULT 1);
INSERT INTO courses VALUES('cs',replace('{"format":1,"id":"cs","title":"Course","late_days":2,"assignments":[{"id":"hw","title":"hw","canvas_column":"hw","canvas_maximum":null,"problems":[{"id":"sum","title":"sum","aliases":null,"languages":null,"starter":null}],"policy":{"weights":[100.0],"deadline":1577880059,"penalty":0.1,"per":null,"max_penalty":1.0,"grace":{"ms":0,"in_days":false},"attempt":0,"time_zone":"UTC","rubric":[{"name":"style","points":10.0}]},"schedule":{"opens":null,"closes":null,"withholds_results":false,"releases_tests":null,"attempts":0,"late_days":null,"scoreboard":null},"teams":{"kim":"red","lee":"red"},"decisions":{"min":{"extension":"2999-01-01T12:00:59Z"}},"worksheet":null,"worksheet_rows":{}}]}\n','\n',char(10)),'55a28b424844110dfe901fe77e34e96e5d0aa3004e065a6a54106d13d83bf9d4','/srv/cs',1,'',replace('[]\n','\n',char(10)),7);
CREATE TABLE members (
  course TEXT NOT NULL REFERENCES courses (id), user_id BIGINT NOT NULL REFERENCES users (id), role BIGINT NOT NULL,
  origin TEXT NOT NULL, has_left BIGINT NOT NULL, system_ids TEXT NOT NULL, PRIMARY KEY (course, user_id));
INSERT INTO members VALUES('cs',1,2,'',0,replace('{}\n','\n',char(10)));
INSERT INTO members VALUES('cs',3,0,'',0,replace('{}\n','\n',char(10)));
INSERT INTO members VALUES('cs',4,0,'',0,replace('{}\n','\n',char(10)));
INSERT INTO members VALUES('cs',5,0,'',0,replace('{}\n','\n',char(10)));
CREATE TABLE decisions (
  course TEXT NOT NULL, assignment TEXT NOT NULL, user_id BIGINT NOT NULL REFERENCES users (id), decision TEXT NOT NULL,
  PRIMARY KEY (course, assignment, user_id));
INSERT INTO decisions VALUES('cs','hw',3,replace('{"rubric":{"style":8},"comment":"Neat."}\n','\n',char(10)));
INSERT INTO decisions VALUES('cs','hw',4,replace('{"rubric":{"style":8},"comment":"Neat.","waive_late":true}\n','\n',char(10)));
INSERT INTO decisions VALUES('cs','hw',5,replace('{"rubric":{"style":3}}\n','\n',char(10)));
CREATE TABLE grade_changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT, course TEXT NOT NULL, assignment TEXT NOT NULL, student TEXT NOT NULL, author TEXT NOT NULL,
  made_at BIGINT NOT NULL, change TEXT NOT NULL);
INSERT INTO grade_changes VALUES(1,'cs','hw','kim','teacher',1798598436424,replace('{"set":{"rubric":{"style":8},"comment":"Neat."},"before":null,"after":98}\n','\n',char(10)));
INSERT INTO grade_changes VALUES(2,'cs','hw','lee','teacher',1798598436424,replace('{"set":{"rubric":{"style":8},"comment":"Neat."},"before":null,"after":98}\n','\n',char(10)));
INSERT INTO grade_changes VALUES(3,'cs','hw','min','teacher',1798598436436,replace('{"set":{"rubric":{"style":3}},"before":null,"after":53}\n','\n',char(10)));
INSERT INTO grade_changes VALUES(4,'cs','hw','lee','teacher',1798598436444,replace('{"set":{"waive_late":true},"before":98,"after":108}\n','\n',char(10)));
CREATE TABLE line_comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT, submission BIGINT NOT NULL REFERENCES submissions (id), file TEXT NOT NULL, line BIGINT NOT NULL,
  text TEXT NOT NULL, author TEXT NOT NULL, made_at BIGINT NOT NULL);
INSERT INTO line_comments VALUES(1,1,'a.c',2,'Name these.','teacher',1798598436455);
CREATE TABLE pieces (
  user_id BIGINT NOT NULL REFERENCES users (id), number BIGINT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (user_id, number));
CREATE TABLE sign_in_attempts (name_hash TEXT PRIMARY KEY, attempts BIGINT NOT NULL, expires_at BIGINT NOT NULL);
CREATE TABLE tickets (secret_hash TEXT PRIMARY KEY, purpose TEXT NOT NULL, content TEXT NOT NULL, expires_at BIGINT NOT NULL);
CREATE TABLE identities (
  issuer TEXT NOT NULL, subject TEXT NOT NULL, user_id BIGINT NOT NULL REFERENCES users (id),
  PRIMARY KEY (issuer, subject), UNIQUE (user_id, issuer));
CREATE TABLE own_keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE lti_contexts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, issuer TEXT NOT NULL, client_id TEXT NOT NULL, context TEXT NOT NULL, course TEXT NOT NULL REFERENCES courses (id),
  roster_url TEXT NOT NULL, line_items_url TEXT NOT NULL, due_at BIGINT NOT NULL DEFAULT 0, error TEXT NOT NULL DEFAULT '',
  UNIQUE (issuer, client_id, context));
CREATE TABLE lti_learners (
  context BIGINT NOT NULL REFERENCES lti_contexts (id), user_id BIGINT NOT NULL REFERENCES users (id), subject TEXT NOT NULL,
  PRIMARY KEY (context, user_id));
CREATE TABLE line_items (
  id INTEGER PRIMARY KEY AUTOINCREMENT, context BIGINT NOT NULL REFERENCES lti_contexts (id), url TEXT NOT NULL, assignment TEXT NOT NULL,
  revision BIGINT NOT NULL DEFAULT 0, due_at BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '', UNIQUE (context, url));
CREATE TABLE returned_grades (
  line_item BIGINT NOT NULL REFERENCES line_items (id), user_id BIGINT NOT NULL, grade TEXT NOT NULL,
  PRIMARY KEY (line_item, user_id));
CREATE TABLE outcomes (
  user_id BIGINT NOT NULL, problem TEXT NOT NULL, verdict TEXT NOT NULL, score DOUBLE PRECISION NOT NULL,
  max_score DOUBLE PRECISION NOT NULL, attempts BIGINT NOT NULL,
  PRIMARY KEY (user_id, problem, verdict, score, max_score));
INSERT INTO outcomes VALUES(3,'cshwsum','',-1.0,0.0,0);
INSERT INTO outcomes VALUES(3,'cshwsum','AC',100.0,100.0,1);
INSERT INTO outcomes VALUES(5,'cshwsum','',-1.0,0.0,0);
INSERT INTO outcomes VALUES(5,'cshwsum','WA',50.0,100.0,1);
INSERT INTO outcomes VALUES(5,'made','',-1.0,0.0,0);
INSERT INTO outcomes VALUES(3,'suite','',-1.0,0.0,1);
INSERT INTO outcomes VALUES(3,'calls','',-1.0,0.0,1);
INSERT INTO outcomes VALUES(3,'made','',-1.0,0.0,1);
INSERT INTO outcomes VALUES(3,'answers','',-1.0,0.0,1);
CREATE TABLE sessions (
  secret_hash TEXT PRIMARY KEY, user_id BIGINT NOT NULL REFERENCES users (id), expires_at BIGINT NOT NULL);
CREATE TABLE health (checks BIGINT NOT NULL);
INSERT INTO health VALUES(1);
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT, user_id BIGINT NOT NULL REFERENCES users (id), problem TEXT NOT NULL, request TEXT NOT NULL,
  result TEXT NOT NULL DEFAULT '', made_at BIGINT NOT NULL);
CREATE TABLE support_files (
  id INTEGER PRIMARY KEY AUTOINCREMENT, user_id BIGINT NOT NULL REFERENCES users (id), name TEXT NOT NULL, size BIGINT NOT NULL, data BLOB NOT NULL,
  UNIQUE (user_id, name));
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT, kind BIGINT NOT NULL DEFAULT 0, submission BIGINT NOT NULL, run BIGINT NOT NULL DEFAULT 0, user_id BIGINT NOT NULL,
  problem TEXT NOT NULL, problem_version TEXT NOT NULL DEFAULT '', language TEXT NOT NULL, rejudge BIGINT NOT NULL,
  turn BIGINT NOT NULL, claims BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0, worker TEXT NOT NULL DEFAULT '',
  touched_at BIGINT NOT NULL DEFAULT 0, free_at BIGINT NOT NULL DEFAULT 0, progress TEXT NOT NULL DEFAULT '');
INSERT INTO jobs VALUES(5,0,4,0,3,'suite','','python',0,0,0,0,'',0,0,'');
INSERT INTO jobs VALUES(6,0,5,0,3,'calls','','c',0,1,0,0,'',0,0,'');
INSERT INTO jobs VALUES(7,0,6,0,3,'made','','c',0,2,0,0,'',0,0,'');
INSERT INTO jobs VALUES(8,0,7,0,3,'answers','','answers',0,3,0,0,'',0,0,'');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('jobs',8);
INSERT INTO sqlite_sequence VALUES('users',11);
INSERT INTO sqlite_sequence VALUES('submissions',7);
INSERT INTO sqlite_sequence VALUES('grade_changes',4);
INSERT INTO sqlite_sequence VALUES('line_comments',1);
CREATE INDEX submissions_by_user ON submissions (user_id, id);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX submissions_by_verdict ON submissions (verdict, id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX attempts_by_problem ON submissions (problem, user_id, id, submitted_at, verdict, score, max_score);
CREATE INDEX grade_changes_by_assignment ON grade_changes (course, assignment, id);
CREATE INDEX line_comments_by_submission ON line_comments (submission);
CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts (expires_at);
CREATE INDEX tickets_by_expiry ON tickets (expires_at);
CREATE TRIGGER count_added AFTER INSERT ON submissions BEGIN INSERT INTO outcomes VALUES (NEW.user_id, NEW.problem, NEW.verdict, NEW.score, NEW.max_score, 1) ON CONFLICT (user_id, problem, verdict, score, max_score) DO UPDATE SET attempts = outcomes.attempts + 1; END;
CREATE TRIGGER count_changed AFTER UPDATE ON submissions BEGIN INSERT INTO outcomes VALUES (OLD.user_id, OLD.problem, OLD.verdict, OLD.score, OLD.max_score, -1) ON CONFLICT (user_id, problem, verdict, score, max_score) DO UPDATE SET attempts = outcomes.attempts + -1;INSERT INTO outcomes VALUES (NEW.user_id, NEW.problem, NEW.verdict, NEW.score, NEW.max_score, 1) ON CONFLICT (user_id, problem, verdict, score, max_score) DO UPDATE SET attempts = outcomes.attempts + 1; END;
CREATE TRIGGER count_removed AFTER DELETE ON submissions BEGIN INSERT INTO outcomes VALUES (OLD.user_id, OLD.problem, OLD.verdict, OLD.score, OLD.max_score, -1) ON CONFLICT (user_id, problem, verdict, score, max_score) DO UPDATE SET attempts = outcomes.attempts + -1; END;
CREATE INDEX sessions_by_user ON sessions (user_id, expires_at);
CREATE INDEX runs_by_user ON runs (user_id, id);
CREATE INDEX runs_by_age ON runs (made_at);
CREATE INDEX jobs_in_order ON jobs (language, kind, turn, id);
CREATE INDEX jobs_by_turn ON jobs (kind, turn);
CREATE INDEX jobs_claimed ON jobs (kind, turn) WHERE claims > 0;
CREATE INDEX jobs_by_user ON jobs (user_id, kind, turn);
CREATE INDEX jobs_by_rejudge ON jobs (rejudge);
CREATE UNIQUE INDEX jobs_by_submission ON jobs (submission, kind, rejudge, run);
COMMIT;
