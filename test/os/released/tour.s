; Goes three times through nearly every call of the stand-in's first revision, and logs what each returns.
; Each lap uses the file, the pool and the message that the lap before it has left.

; \1: the function's offset, then up to four pairs of a value and its register
try	macro
	ifnb	\2
	move.l	\2,\3
	endif
	ifnb	\4
	move.l	\4,\5
	endif
	ifnb	\6
	move.l	\6,\7
	endif
	ifnb	\8
	move.l	\8,\9
	endif
	jsr	-\1(a6)
	move.w	sr,(a4)+
	move.l	d0,(a4)+
	move.l	d1,(a4)+
	endm

start:	lea	log,a4
	moveq	#2,d7
	move.l	4.w,a6
	try	408,#dos_name,a1	; OldOpenLibrary
	move.l	d0,dos
	try	408,#graphics_name,a1	; OldOpenLibrary
	move.l	d0,graphics
	try	408,#intuition_name,a1	; OldOpenLibrary
	move.l	d0,intuition
	try	408,#utility_name,a1	; OldOpenLibrary
	move.l	d0,utility
	try	408,#mathffp_name,a1	; OldOpenLibrary
	move.l	d0,mathffp
	try	408,#mathtrans_name,a1	; OldOpenLibrary
	move.l	d0,mathtrans
	try	696,#0,d0	; CreatePool
	move.l	d0,pool
	try	708,pool,a0,#8,d0	; AllocPooled
	move.l	d0,pooled
	try	666	; CreateMsgPort
	move.l	d0,port

	move.l	dos,a6
	try	30,#data_name,d1,#1005,d2	; Open
	move.l	d0,file
lap:
	move.l	4.w,a6
	try	216,#$20002,d1	; AvailMem
	try	216,#$80000,d1	; AvailMem
	try	198,#100,d0,#$50002,d1	; AllocMem
	move.l	d0,block
	try	534,block,a1	; TypeOfMem
	try	210,block,a1,#100,d0	; FreeMem
	try	198,#64,d0,#$700,d1	; AllocMem
	try	198,#$900000,d0,#0,d1	; AllocMem
	try	204,#$70000,a1,#300,d0	; AllocAbs
	try	684,#50,d0,#$10000,d1	; AllocVec
	move.l	d0,block
	try	690,block,a1	; FreeVec
	try	708,pool,a0,#40,d0	; AllocPooled
	try	714,pooled,a1	; FreePooled
	try	702,pool,a0	; DeletePool
	try	696,#2,d0	; CreatePool
	move.l	d0,pool
	try	708,pool,a0,#24,d0	; AllocPooled
	move.l	d0,pooled
	try	294,#0,a1	; FindTask
	move.l	d0,task
	try	294,#own_name,a1	; FindTask
	try	300,task,a1,#5,d0	; SetTaskPri
	try	330,#-1,d0	; AllocSignal
	try	336,#30,d0	; FreeSignal
	try	324,task,a1,#$1000,d0	; Signal
	try	306,#0,d0,#$2000,d1	; SetSignal
	try	318,#$1000,d0	; Wait
	try	372,port,a0	; GetMsg
	try	378,#message,a1	; ReplyMsg
	try	366,port,a0,#message,a1	; PutMsg
	try	384,port,a0	; WaitPort
	try	354,#soft_port,a1	; AddPort
	try	366,#soft_port,a0,#node,a1	; PutMsg
	try	372,#soft_port,a0	; GetMsg
	try	390,#data_name,a1	; FindPort
	try	360,#soft_port,a1	; RemPort
	try	180,#interrupt,a1	; Cause
	try	558,#semaphore,a0	; InitSemaphore
	try	564,#semaphore,a0	; ObtainSemaphore
	try	678,#semaphore,a0	; ObtainSemaphoreShared
	try	576,#semaphore,a0	; AttemptSemaphore
	try	720,#semaphore,a0	; AttemptSemaphoreShared
	try	570,#semaphore,a0	; ReleaseSemaphore
	try	600,#semaphore,a1	; AddSemaphore
	try	594,#data_name,a1	; FindSemaphore
	try	606,#semaphore,a1	; RemSemaphore
	try	240,#list,a0,#node,a1	; AddHead
	try	264,#list,a0	; RemTail
	try	246,#list,a0,#node,a1	; AddTail
	try	258,#list,a0	; RemHead
	try	270,#list,a0,#soft_port,a1	; Enqueue
	try	234,#list,a0,#node,a1,#0,a2	; Insert
	try	276,#list,a0,#data_name,a1	; FindName
	try	252,#node,a1	; Remove
	try	252,#soft_port,a1	; Remove
	try	168,#5,d0,#interrupt,a1	; AddIntServer
	try	174,#5,d0,#interrupt,a1	; RemIntServer
	try	162,#7,d0,#interrupt,a1	; SetIntVector
	try	132	; Forbid
	try	138	; Permit
	try	120	; Disable
	try	126	; Enable
	try	636	; CacheClearU
	try	648	; CacheControl
	try	624,#own_name,a0,#buffer,a1,#5,d0	; CopyMem
	try	96,#dos_name,a1	; FindResident
	try	96,#graphics_name,a1	; FindResident
	try	498,#cia_name,a1	; OpenResource
	try	552,#data_name,a1,#0,d0	; OpenLibrary
	try	552,#dos_name,a1,#41,d0	; OpenLibrary
	try	414,dos,a1	; CloseLibrary
	try	420,utility,a1,#-30,a0,#count,d0	; SetFunction
	try	666	; CreateMsgPort
	move.l	d0,block
	try	654,block,a0,#56,d0	; CreateIORequest
	move.l	d0,request
	try	444,#data_name,a0,#0,d0,request,a1	; OpenDevice
	try	444,#audio_name,a0,#0,d0,request,a1	; OpenDevice
	move.l	request,a1
	move.w	#32,28(a1)
	try	456,request,a1	; DoIO
	try	462,request,a1	; SendIO
	try	468,request,a1	; CheckIO
	try	474,request,a1	; WaitIO
	try	480,request,a1	; AbortIO
	try	450,request,a1	; CloseDevice
	try	444,#input_name,a0,#0,d0,request,a1	; OpenDevice
	move.l	request,a1
	move.w	#9,28(a1)
	try	456,request,a1	; DoIO
	try	660,request,a0	; DeleteIORequest
	try	672,block,a0	; DeleteMsgPort
	try	522,#template,a0,#values,a1,#put,a2,#buffer,a3	; RawDoFmt

	move.l	dos,a6
	try	42,file,d1,#buffer,d2,#3,d3	; Read
	try	306,file,d1	; FGetC
	try	324,file,d1,#buffer+4,d2,#2,d3,#2,d4	; FRead
	try	66,file,d1,#1,d2,#0,d3	; Seek
	try	390,file,d1,#info,d2	; ExamineFH
	try	48,file,d1,#buffer,d2,#1,d3	; Write
	try	132	; IoErr
	try	36,file,d1	; Close
	try	30,#data_name,d1,#1005,d2	; Open
	move.l	d0,file
	try	306,file,d1	; FGetC
	try	30,#dos_name,d1,#1005,d2	; Open
	try	30,#data_name,d1,#1006,d2	; Open
	try	72,#data_name,d1	; DeleteFile
	try	78,#data_name,d1	; Rename
	try	120,#dos_name,d1	; CreateDir
	try	462,#7,d1	; SetIoErr
	try	84,#data_name,d1	; Lock
	move.l	d0,block
	try	102,block,d1,#info,d2	; Examine
	try	96,block,d1	; DupLock
	try	90,block,d1	; UnLock
	try	600	; GetProgramDir
	move.l	d0,block
	try	126,block,d1	; CurrentDir
	try	54	; Input
	move.l	d0,block
	try	294,block,d1	; SelectInput
	try	216,block,d1	; IsInteractive
	try	204,block,d1	; WaitForChar
	try	426,block,d1	; SetMode
	try	60	; Output
	move.l	d0,block
	try	300,block,d1	; SelectOutput
	try	48,block,d1,#buffer,d2,#8,d3	; Write
	try	942,#buffer,d1,#2,d2	; WriteChars
	try	330,block,d1,#buffer,d2,#1,d3,#2,d4	; FWrite
	try	312,block,d1,#32,d2	; FPutC
	try	342,block,d1,#own_name,d2	; FPuts
	try	948,#data_name,d1	; PutStr
	try	354,block,d1,#template,d2,#values,d3	; VFPrintf
	try	954,#template,d1,#values,d2	; VPrintf
	try	360,block,d1	; Flush
	try	492	; Cli
	try	534	; GetArgStr
	try	576,#buffer,d1,#20,d2	; GetProgramName
	try	792,#$1000,d1	; CheckSignal
	try	192,#info,d1	; DateStamp
	try	198,#2,d1	; Delay

	move.l	graphics,a6
	try	492,#64,d0,#16,d1	; AllocRaster
	move.l	d0,block
	try	390,#bitmap,a0,#1,d0,#64,d1,#16,d2	; InitBitMap
	move.l	block,bitmap+8
	try	198,#rastport,a1	; InitRastPort
	move.l	#bitmap,rastport+4
	try	72,#attributes,a0	; OpenFont
	move.l	d0,request
	try	66,request,a0,#rastport,a1	; SetFont
	try	234,#rastport,a1,#1,d0	; SetRast
	try	342,#rastport,a1,#0,d0	; SetAPen
	try	348,#rastport,a1,#1,d0	; SetBPen
	try	354,#rastport,a1,#1,d0	; SetDrMd
	try	240,#rastport,a1,#3,d0,#6,d1	; Move
	try	54,#rastport,a1,#4,d0	; TextLength
	try	60,#own_name,a0,#rastport,a1,#4,d0	; Text
	try	48,#rastport,a1	; ClearScreen
	try	78,request,a1	; CloseFont
	try	300,block,a1,#8,d0,#0,d1	; BltClear
	try	498,block,a0,#64,d0,#16,d1	; FreeRaster
	try	456	; OwnBlitter
	try	228	; WaitBlit
	try	462	; DisownBlitter
	try	192	; LoadRGB4
	try	288	; SetRGB4
	try	582	; GetRGB4
	try	708	; VideoControl
	try	222,#0,a1	; LoadView
	try	270	; WaitTOF
	try	384	; VBeamPos

	move.l	intuition,a6
	try	294	; ViewAddress
	try	78	; CloseWorkBench
	try	210	; OpenWorkBench
	try	510	; LockPubScreen
	try	516	; UnlockPubScreen
	try	378	; MakeScreen
	try	390	; RethinkDisplay
	try	384	; RemakeDisplay
	try	96	; DisplayBeep

	move.l	utility,a6
	try	138,#-7,d0,#100000,d1	; SMult32
	try	144,#3,d1	; UMult32
	try	150,#11,d1	; SDivMod32
	try	156,#13,d1	; UDivMod32

	move.l	mathffp,a6
	try	36,#7,d0	; SPFlt
	move.l	d0,block
	try	78,block,d1	; SPMul
	try	66,block,d1	; SPAdd
	try	60	; SPNeg
	try	84,block,d1	; SPDiv
	try	72,block,d1	; SPSub
	try	54	; SPAbs
	try	90	; SPFloor
	try	96	; SPCeil
	try	30	; SPFix
	try	42,block,d0,#0,d1	; SPCmp
	try	48,block,d1	; SPTst

	move.l	mathtrans,a6
	try	96,block,d0	; SPSqrt
	try	84	; SPLog
	try	78	; SPExp
	try	36	; SPSin
	try	114	; SPAsin
	try	42	; SPCos
	try	120	; SPAcos
	try	48	; SPTan
	try	30	; SPAtan
	try	60	; SPSinh
	try	66	; SPCosh
	try	72	; SPTanh
	try	90,block,d1	; SPPow
	try	126	; SPLog10
	try	54,#info,d1	; SPSincos
	try	102	; SPTieee
	try	108	; SPFieee
	dbf	d7,lap
done:	moveq	#3,d0
	rts

put:	move.b	d0,(a3)+
	rts
count:	addq.l	#1,counted
	moveq	#0,d0
	rts

dos:	dc.l	0
graphics:	dc.l	0
intuition:	dc.l	0
utility:	dc.l	0
mathffp:	dc.l	0
mathtrans:	dc.l	0
block:	dc.l	0
pool:	dc.l	0
pooled:	dc.l	0
task:	dc.l	0
port:	dc.l	0
request:	dc.l	0
file:	dc.l	0
counted:	dc.l	0
list:	dc.l	list+4,0,list
interrupt:	dc.l	0,0
	dc.w	$200
	dc.l	0,0,count
soft_port:	dc.l	0,0
	dc.w	0
	dc.l	data_name
	dc.w	$100
	dc.l	interrupt,0,0,0,0
attributes:	dc.l	font_name,$80000
values:	dc.l	-42,own_name
node:	ds.b	20
message:	ds.b	20
semaphore:	ds.b	46
bitmap:	ds.b	40
rastport:	ds.b	100
buffer:	ds.b	40
	cnop	0,4
info:	ds.b	260
log:	ds.b	6000
template:	dc.b	"%05ld %-6s|",10,0
dos_name:	dc.b	"dos.library",0
graphics_name:	dc.b	"graphics.library",0
intuition_name:	dc.b	"intuition.library",0
utility_name:	dc.b	"utility.library",0
mathffp_name:	dc.b	"mathffp.library",0
mathtrans_name:	dc.b	"mathtrans.library",0
own_name:	dc.b	"tour",0
data_name:	dc.b	"data.txt",0
cia_name:	dc.b	"ciaa.resource",0
audio_name:	dc.b	"audio.device",0
input_name:	dc.b	"input.device",0
font_name:	dc.b	"topaz.font",0
